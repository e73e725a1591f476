// What a store reads out for people, as opposed to what moderation needs of it.

import type { Label, Post } from "../../shared/post/post.ts";
import type { Writer } from "../../shared/post/writer.ts";
import type { Tie } from "../../shared/promotion/tie.ts";
import type { WriterVerdict } from "../../shared/scoring/decision-state.ts";
import type { Reason } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ArmScore, ErasedCounts, Lineup, ReviewPick, Source, Stances, Via } from "./records.ts";

const WAITING_LISTS = ["held", "sample", "proposed"] as const;
export type WaitingList = (typeof WAITING_LISTS)[number];
/** `queue` is `held` and `sample` together. It and the waiting lists run from the oldest, and the rest from the newest. */
export const QUEUE_VIEWS = ["queue", ...WAITING_LISTS, "spam", "allow", "all"] as const;
export type QueueView = (typeof QUEUE_VIEWS)[number];

export const TYPED_FIELDS = ["title", "content", "blog", "author", "authorId", "authorUrl", "url", "id"] as const;

/** Enough of a post's fields for a row in a list. */
export const BRIEF_LENGTHS = { title: 200, content: 400 } as const;

export interface PostSearch {
  view: QueueView;
  after?: string;
  limit: number;
  /** With only the start of each text, and no reasons. */
  brief: boolean;
  writer?: string;
  verdict?: Verdict;
  /** A post must have one term of each list, and none of `withoutTerms`. */
  terms: string[][];
  withoutTerms?: string[];
  /** It must have a text, whose filter has all of `grams`, or that has `orTyped` in any field as it was sent. */
  grams?: number[];
  orTyped?: string;
  /** The likeness of a post, whose near-copies are wanted. */
  like?: string;
  /** In milliseconds from 1970. */
  since?: number;
  until?: number;
  /** A page ends once its texts are this long. */
  characters?: number;
  /** An unconfirmed click is no label. */
  label?: Label | "none";
}

/** One label, as people are shown it. Times are in ISO 8601. */
export interface ShownLabel {
  seq: number;
  action: string;
  at: string;
  label: Label;
  source: Source;
  via: Via;
  by?: string;
  /** It judges the writer as a whole. */
  whole?: boolean;
  undone?: string;
  undoneBy?: string;
}

export interface QueueItem {
  /** Also when the text is not stored. */
  hostId?: string | number;
  /** Pass the last one as `after` for the next page. */
  cursor: string;
  decision?: string;
  /** The same for every decision on one post. */
  key: string;
  at: string;
  verdict?: Verdict;
  arm?: string;
  picked?: ReviewPick["picked"] | null;
  scores: Record<string, ArmScore>;
  reasons?: Reason[];
  likeness?: string;
  promotes?: string[];
  post?: Post;
  /** Posts by one writer have the same `key`. */
  writer?: Writer;
  /** The label that stands, if any. */
  label?: Label;
  source?: Source;
  /** That label is a click that no moderator has confirmed. */
  unconfirmed?: boolean;
  /** The label that stands on its writer as a whole. */
  writerLabel?: ShownLabel;
  history: ShownLabel[];
}

export interface QueuePage {
  items: QueueItem[];
  /** Where to go on from, if there may be more. A search reads a bounded stretch, so a short page need not be the last. */
  next?: string;
  /** It ended only because the log is long, and the next page costs little. */
  skimmed?: boolean;
}

/** An action, with one of its labels. */
export interface ShownAction extends ShownLabel {
  posts: number;
  /** How many it judged as a whole, if that is more than one. */
  writers?: number;
  key?: string;
  decision?: string;
  post?: Post;
}

/** With a writer or an action, each label comes by itself. */
export interface ActionSearch {
  after?: number;
  writer?: string;
  action?: string;
}

export interface ActionPage {
  actions: ShownAction[];
  next?: number;
}

export type WaitingCounts = Record<WaitingList, number>;
export type ListCounts = WaitingCounts & Record<"spam" | "allow" | "all", number>;

/** A post that is to be labelled, and the last label that its moderator has seen on it. */
export interface LabelTarget {
  key: string;
  decision?: string;
  seen: number;
}

/** How the arms judged `count` posts. */
export interface Tally {
  lineup?: Lineup;
  verdict?: Verdict;
  stances: Stances;
  count: number;
}

export interface LoggedTally extends Tally {
  experiment: string;
  /** The times of the first and the last of them. */
  first: number;
  last: number;
}

export interface LabelledTally extends Tally {
  weight: number;
  label: Label;
}

/** Why labelled posts do not count in the comparison. */
export interface LeftOut {
  notSampled: number;
  wholeWriter: number;
  otherExperiment: number;
}

export interface Tallies {
  logged: LoggedTally[];
  /** Those labelled from the queue. */
  labelled: LabelledTally[];
  /** Of these, each on which some arms lean opposite ways, in order. */
  disputes: (LabelledTally & { day: string; writer: string })[];
  leftOut: LeftOut;
}

export interface HourlyVerdicts extends Record<Verdict, number> {
  /** Its start, in ISO 8601. */
  hour: string;
}

export interface Activity {
  hours: HourlyVerdicts[];
  waiting: Record<WaitingList, { count: number; oldest?: string }>;
  /** Labelled posts, by the verdict that they were given and the label that stands. */
  corrections: Record<"labelled" | "hamBlocked" | "spamPublished" | "heldHam" | "heldSpam", number>;
  undelivered: { count: number; oldest?: string; problem?: string };
}

export interface Retraining {
  at: string;
  replaced: boolean;
  text: string;
}

export interface ModelHistory {
  /** The newest first. */
  served: { models: string[]; from: string }[];
  /** By id: when each model that now answers callers last began to. */
  since: Record<string, string>;
  retraining?: Retraining;
}

export interface Moderator {
  id: number;
  name: string;
  /** The only one that its key reaches. */
  blog?: string;
  at: string;
}

export interface WriterSearch {
  suspects: boolean;
  /** The earliest that its first post, and its latest allowed one, may have come. */
  since?: number;
  allowedSince?: number;
  after?: [suspicion: number, writer: string];
  limit: number;
}

export interface WriterPage {
  writers: WriterVerdict[];
  next?: string;
}

export interface Ring extends Record<"writers" | "posts" | "unlabelled" | "allowed", number> {
  /** Its tie's hash. */
  ring: string;
  since: string;
  last: string;
  lastAllowed?: string;
  /** These two are absent when text is not stored. */
  tie?: Pick<Tie, "kind" | "value">;
  example?: Post;
}

export interface ErasurePreview extends ErasedCounts {
  /** The start of some of them. */
  posts: Post[];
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

export const countOf = (tallies: { count: number }[]): number => tallies.reduce((sum, { count }) => sum + count, 0);
