// What a store reads out for people, as opposed to what moderation needs of it.

import type { Label, Post } from "../../shared/post/post.ts";
import type { Writer } from "../../shared/post/writer.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ArmScore, ReviewPick, Source, Stances } from "./records.ts";

export const QUEUE_VIEWS = ["queue", "proposed", "spam", "allow"] as const;
export type QueueView = (typeof QUEUE_VIEWS)[number];

export interface QueueItem {
  /** Pass the last one as `after` for the next page. */
  cursor: string;
  decision?: string;
  at: string;
  verdict?: Verdict;
  arm?: string;
  picked?: ReviewPick["picked"] | null;
  scores: Record<string, ArmScore>;
  post?: Post;
  /** Posts by one writer have the same `key`. */
  writer?: Writer;
  /** The label that stands, if any. */
  label?: Label;
  source?: Source;
}

/** `count` posts that are alike in all else here. */
export interface Tally {
  stances: Stances;
  weight: number;
  count: number;
}

export interface Tallies {
  /** All queued posts in the log. */
  queued: Tally[];
  /** Those labelled from the queue. */
  labelled: (Tally & { label: Label })[];
  /** Of these, each writer's first on which arms lean opposite ways, since one writer's posts are not independent. */
  disputes: { stances: Stances; label: Label; day: string; count: number }[];
}

/** A part's letter and the last key given from it. */
export const EXPORT_CURSOR: RegExp = /^[elu]:[0-9a-f]*$/;
export const EXPORT_START = "e:";

export interface ExportQuery {
  after: string;
  limit: number;
  unlabelledDays: number;
}

export interface ExportPage {
  lines: string[];
  /** Where the next page starts, if there is one. */
  after?: string;
}
