// What holds a post whatever its score: a honeypot, a ring, or the pitch of labelled spam.
import { numberIn } from "../../../shared/features/partitions/signals.ts";
import type { Post } from "../../../shared/post/post.ts";
import { LABELS } from "../../../shared/post/post.ts";
import type { Tie } from "../../../shared/promotion/tie.ts";
import type { Reason, Result } from "../../../shared/scoring/result.ts";
import type { Guidance } from "../guidance.ts";
import { markOf, tieMarkBase } from "../live/marks.ts";

export function holdsOn({ signals }: Post, ties: Tie[], { live, rings, now = 0 }: Guidance): Reason[] {
  const holds: Reason[] = numberIn(signals?.honeypot ?? 0) === 1 ? [{ code: "honeypot" }] : [];
  /** How many more posts with it were labelled spam than ham. */
  const lean = ({ hash }: Tie): number => {
    const [spam, ham] = LABELS.map((label) => live?.marks.count(markOf(tieMarkBase(hash), "labelled", label)) ?? 0);
    return spam - ham;
  };
  const ring = ties.find((tie) => !tie.isCited && rings?.isRing(tie.hash, now) && lean(tie) >= 0);
  if (ring) holds.push({ code: "ring", ring: ring.hash, kind: ring.kind, value: ring.value });
  const known = ties.find((tie) => tie.value && lean(tie) > 0);
  if (known?.value)
    holds.push({ code: "known-spam", kind: known.kind, value: known.value, cited: known.isCited || undefined });
  return holds;
}

export function withHolds(result: Result, holds: Reason[]): Result {
  if (holds.length === 0) return result;
  return { ...result, verdict: result.verdict === "spam" ? "spam" : "review", reasons: [...holds, ...result.reasons] };
}
