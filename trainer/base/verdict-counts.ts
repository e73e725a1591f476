// How verdicts turned out, for `train`, `evaluate` and `replay` alike.
import type { Label } from "../../shared/post/post.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";

export interface VerdictCounts {
  posts: number;
  spam: number;
  ham: number;
  held: number;
  /** Spam that was allowed, and spam that an Akismet client would have been told is not. */
  published: number;
  akismetPublished: number;
  /** Ham that was blocked. */
  blocked: number;
  /** On the wrong side of probability 0.5. */
  errors: number;
}

export type JudgedPost = Pick<Result, "verdict" | "probability" | "reasons">;

/** Nothing, if the verdict was right. */
export function outcomeOf(label: Label | undefined, verdict: Verdict): "held" | "published" | "blocked" | undefined {
  if (verdict === "review") return "held";
  if (label === "spam" && verdict === "allow") return "published";
  return label === "ham" && verdict === "spam" ? "blocked" : undefined;
}

export function addVerdict(counts: VerdictCounts, label: Label | undefined, result: JudgedPost): void {
  const outcome = outcomeOf(label, result.verdict);
  counts.posts++;
  if (outcome) counts[outcome]++;
  if (!label) return;
  counts[label]++;
  if ((label === "spam") !== result.probability > 0.5) counts.errors++;
  if (label === "spam" && !countsAsSpam(result)) counts.akismetPublished++;
}

export function countVerdicts(posts: (JudgedPost & { spam: boolean })[]): VerdictCounts {
  const counts = { posts: 0, spam: 0, ham: 0, held: 0, published: 0, akismetPublished: 0, blocked: 0, errors: 0 };
  for (const post of posts) addVerdict(counts, post.spam ? "spam" : "ham", post);
  return counts;
}
