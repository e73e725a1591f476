// What a retrained model learns from. Labels are given to the hardest posts, so alone they are no sample of a host's traffic.
import type { Row } from "../../shared/post/row.ts";
import { textKey } from "../../shared/post/same-post.ts";
import type { TrainingRow } from "../prepare/prepare.ts";
import { STARTER_SOURCE } from "../prepare/starter.ts";
import type { ServedPost } from "./served-posts.ts";
import { settledAs } from "./served-posts.ts";

const LEAST_STARTER_WEIGHT = 0.1;

/** If its label is only a settled verdict, with the time of that. */
export type OwnRow = Row & { settledAt?: number };

/** A settled verdict gives way to a label on the same text. */
export function ownRows(corpus: Row[], settled: ServedPost[]): OwnRow[] {
  const labelled = new Set(corpus.filter(({ label }) => label).map(textKey));
  const weak = settled.filter(({ post }) => !labelled.has(textKey(post)));
  return [...corpus, ...weak.map((one) => ({ ...one.post, label: settledAs(one), settledAt: Date.parse(one.at) }))];
}

/** The starter's posts keep what a host has yet to meet, such as another language. They count for less as its own grow. */
export function withFadingStarter(own: TrainingRow[], starter: Row[]): TrainingRow[] {
  const labelled = own.filter(({ label }) => label).length;
  const weight = Math.max(LEAST_STARTER_WEIGHT, starter.length / (starter.length + labelled));
  return [...own, ...starter.map((row) => ({ ...row, source: STARTER_SOURCE, weight }))];
}
