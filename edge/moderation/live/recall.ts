// What earlier labels on a post and on its writer say about it.

import { deadZoneFor } from "../../../shared/live/step.ts";
import { hostOfSite } from "../../../shared/markup/url.ts";
import type { Label, Post } from "../../../shared/post/post.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { isTooLong } from "../../../shared/post/same-post.ts";
import type { WriterKind } from "../../../shared/post/writer.ts";
import { writerHash, writerOf } from "../../../shared/post/writer.ts";
import type { Learnt } from "../../../shared/scoring/learnt.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import type { Thresholds, Verdict } from "../../../shared/scoring/verdict.ts";
import type { Arm } from "../../arms/assignment.ts";
import type { LiveCopy } from "./live-copy.ts";
import { markBase, markOf } from "./marks.ts";

export interface Recalled {
  /** The post's own label. */
  post?: { label: Label; confirmed: boolean };
  /** What the writer was judged to be as a whole. */
  whole?: { label: Label; kind: WriterKind };
  /** In log-odds, from the labels on the writer's posts. */
  writer: number;
}

export const NOTHING_RECALLED: Recalled = { writer: 0 };

const LOG_ODDS_PER_LABEL = 3;
/** Of each class. */
const MAX_COUNTED_LABELS = 2;

/** Spammers copy a published comment and sign it with their own site, so a ham label is for one site only. */
export function postMarkBase(key: string, label: Label, post: Post | undefined): number {
  return markBase(label === "spam" ? key : `${key} ${hostOfSite(post?.authorUrl ?? "") ?? ""}`);
}

/** Anyone can type a name, so it is remembered only for spam, and only when a moderator judges it as a whole. */
export function isRemembered(kind: WriterKind | undefined, fact: "labelled" | "judged whole", label: Label): boolean {
  return kind === "name" ? fact === "judged whole" && label === "spam" : kind !== undefined;
}

function recallPost(copy: LiveCopy, post: Post, key: string): Recalled["post"] {
  // What follows the stored part of a post was never read by whoever labelled it.
  for (const label of isTooLong(post) ? (["spam"] as const) : LABELS) {
    const base = postMarkBase(key, label, post);
    if (copy.count(markOf(base, "labelled", label))) return { label, confirmed: true };
    if (copy.count(markOf(base, "unconfirmed", label))) return { label, confirmed: false };
  }
  return undefined;
}

const accountHash = (authorId: string): string => writerHash({ authorId, content: "" });

/** For the account behind the post by which a blog was judged spam. */
export const sploggerMarkBase = (authorId: string): number => markBase(`splogger ${accountHash(authorId)}`);

/** A spammer's account is stopped on another blog too, and in comments and blog posts alike. */
function isSpamAccount(copy: LiveCopy, { authorId }: Post): boolean {
  const bases = authorId ? [markBase(accountHash(authorId)), sploggerMarkBase(authorId)] : [];
  return bases.some((base) => copy.count(markOf(base, "judged whole", "spam")) > 0);
}

export function recallWriter(copy: LiveCopy, post: Post): Recalled {
  const kind = writerOf(post)?.kind;
  if (!kind || copy.isEmpty) return NOTHING_RECALLED;
  const base = markBase(writerHash(post));
  const whole =
    LABELS.find((label) => copy.count(markOf(base, "judged whole", label))) ??
    (isSpamAccount(copy, post) ? "spam" : undefined);
  const [spam, ham] = LABELS.map((label) =>
    label === whole && kind !== "name"
      ? MAX_COUNTED_LABELS
      : Math.min(MAX_COUNTED_LABELS, copy.count(markOf(base, "labelled", label))),
  );
  return { whole: whole && { label: whole, kind }, writer: LOG_ODDS_PER_LABEL * (spam - ham) };
}

/** Stands for all writers together. */
export const EVERYONE: number = markBase("everyone");

/** How many labels of each class have moved weights. */
export function stepsTaken(copy: LiveCopy): Record<Label, number> {
  const [spam, ham] = LABELS.map((label) => copy.count(markOf(EVERYONE, "moved weights", label)));
  return { spam, ham };
}

export function learntBy(arm: Arm, copy: LiveCopy | undefined, writer: number): Learnt {
  return { weights: copy?.weights(arm), deadZone: copy && deadZoneFor(stepsTaken(copy)), writer };
}

export function recall(copy: LiveCopy, post: Post, key: string): Recalled {
  const { whole, writer } = recallWriter(copy, post);
  return { post: recallPost(copy, post, key), whole, writer };
}

/** Like a rule, a remembered label overrules the verdict and not the probability. */
export function withRecalled(result: Result, { post, whole, writer }: Recalled, { spamAbove }: Thresholds): Result {
  const overruled = (verdict: Verdict, what: "post" | "writer", label: Label): Result => ({
    ...result,
    verdict,
    category: verdict === "allow" ? undefined : result.category,
    reasons: [{ code: "labelled", what, label }, ...result.reasons.filter(({ code }) => code !== "starter")],
  });
  // A splogger's own "Not spam" does not outweigh a moderator's judgement of the splog.
  if (post && (post.confirmed || whole?.label !== "spam"))
    return overruled(post.label === "spam" ? "spam" : "allow", "post", post.label);
  if (!whole) return result;
  // Someone else may type the same name, and an account may be stolen, so those are only held.
  if (whole.label === "spam")
    return overruled(whole.kind === "name" && result.verdict !== "spam" ? "review" : "spam", "writer", "spam");
  const isBlatant = result.logOdds - writer > spamAbove && !result.reasons.some(({ code }) => code === "unfamiliar");
  return overruled(isBlatant ? "review" : "allow", "writer", "ham");
}
