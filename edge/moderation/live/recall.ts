// What earlier labels on a post and on its writer say about it.

import { hostOfSite } from "../../../shared/markup/url.ts";
import type { Label, Post } from "../../../shared/post/post.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { isTooLong } from "../../../shared/post/same-post.ts";
import type { WriterKind } from "../../../shared/post/writer.ts";
import { writerHash, writerOf } from "../../../shared/post/writer.ts";
import { hamBlockedBy, MAX_HAM_BLOCKED } from "../../../shared/scoring/brake.ts";
import type { Learnt } from "../../../shared/scoring/learnt.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import type { Thresholds, Verdict } from "../../../shared/scoring/verdict.ts";
import type { Arm } from "../../arms/assignment.ts";
import { markBase, markOf } from "./marks.ts";
import type { LessonSums } from "./sums.ts";

export interface Recalled {
  /** The post's own label. */
  post?: { label: Label; confirmed: boolean };
  /** What the writer was judged to be as a whole. */
  whole?: { label: Label; kind: WriterKind };
}

/** Spammers copy a published comment and sign it with their own site, so a ham label is for one site only. */
export function postMarkBase(key: string, label: Label, post: Post | undefined): number {
  return markBase(label === "spam" ? key : `${key} ${hostOfSite(post?.authorUrl ?? "") ?? ""}`);
}

function recallPost(sums: LessonSums, post: Post, key: string): Recalled["post"] {
  // What follows the stored part of a post was never read by whoever labelled it.
  for (const label of isTooLong(post) ? (["spam"] as const) : LABELS) {
    const base = postMarkBase(key, label, post);
    if (sums.marks.count(markOf(base, "labelled", label))) return { label, confirmed: true };
    if (sums.marks.count(markOf(base, "unconfirmed", label))) return { label, confirmed: false };
  }
  return undefined;
}

const accountHash = (authorId: string): string => writerHash({ authorId, content: "" });

/** For the account behind the post by which a blog was judged spam. */
export const sploggerMarkBase = (authorId: string): number => markBase(`splogger ${accountHash(authorId)}`);

/** A spammer's account is stopped on another blog too, and in comments and blog posts alike. */
function isSpamAccount(sums: LessonSums, { authorId }: Post): boolean {
  const bases = authorId ? [markBase(accountHash(authorId)), sploggerMarkBase(authorId)] : [];
  return bases.some((base) => sums.marks.count(markOf(base, "judged whole", "spam")) > 0);
}

export function recallWriter(sums: LessonSums, post: Post): Recalled {
  const kind = writerOf(post)?.kind;
  if (!kind || sums.marks.isEmpty) return {};
  const base = markBase(writerHash(post));
  const whole =
    LABELS.find((label) => sums.marks.count(markOf(base, "judged whole", label))) ??
    (isSpamAccount(sums, post) ? "spam" : undefined);
  return { whole: whole && { label: whole, kind } };
}

/** An arm's weights are a new array after each change. */
const braked = new WeakMap<Float32Array, { arm: Arm; isBraked: boolean }>();

export function withBrake(arm: Arm, learnt: Learnt): Learnt {
  const { weights } = learnt;
  if (!weights) return learnt;
  if (braked.get(weights)?.arm !== arm)
    braked.set(weights, { arm, isBraked: hamBlockedBy(arm.model, arm.variant, learnt) > MAX_HAM_BLOCKED });
  return { ...learnt, isBraked: braked.get(weights)?.isBraked };
}

export function recall(sums: LessonSums, post: Post, key: string): Recalled {
  return { post: recallPost(sums, post, key), ...recallWriter(sums, post) };
}

/** Like a rule, a remembered label overrules the verdict and not the probability. */
export function withRecalled(result: Result, { post, whole }: Recalled, { spamAbove }: Thresholds): Result {
  const overruled = (verdict: Verdict, what: "post" | "writer", label: Label): Result => ({
    ...result,
    verdict,
    category: verdict === "allow" ? undefined : result.category,
    reasons: [
      { code: "labelled", what, label },
      ...result.reasons.filter(({ code }) => code !== "starter" && code !== "spared"),
    ],
  });
  if (post?.confirmed) return overruled(post.label === "spam" ? "spam" : "allow", "post", post.label);
  // Anyone who runs a site can click "Spam" or "Not spam". That outweighs no judgement of the writer, and publishes nothing.
  if (post && !whole && result.verdict !== (post.label === "spam" ? "spam" : "allow"))
    return overruled(post.label === "spam" ? "spam" : "review", "post", post.label);
  if (!whole) return result;
  // Someone else may type the same name, and an account may be stolen, so those are only held.
  if (whole.label === "spam")
    return overruled(whole.kind === "name" && result.verdict !== "spam" ? "review" : "spam", "writer", "spam");
  const isBlatant =
    result.logOdds - (result.partitions.writer ?? 0) > spamAbove &&
    !result.reasons.some(({ code }) => code === "unfamiliar");
  return overruled(isBlatant ? "review" : "allow", "writer", "ham");
}
