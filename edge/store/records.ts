// What a store keeps.
import type { Label, Post } from "../../shared/post/post.ts";
import { SUBJECTS } from "../../shared/post/subjects.ts";
import type { WebhookEvent } from "../../shared/scoring/decision-state.ts";
import type { Reason } from "../../shared/scoring/result.ts";
import type { RecentPost, WriterRecord } from "../../shared/scoring/standing/record.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";

/** SQLite has no booleans. */
export type Flag = 0 | 1;

/** The hashes of a blog's spellings. */
export type OneBlog = string[];

/** An arm's verdict, with `review` divided at probability 0.5. */
export type Stance = "allow" | "lean-ham" | "lean-spam" | "spam";
export type Stances = Record<string, Stance>;

/** By arm: its model's id and its variant, with a space between. The oldest rows give the model alone. */
export type Lineup = Record<string, string>;

export const PICK_REASONS = ["held", "disagreement", "audit", "corrected", "unchecked", "reported"] as const;

/**
 * Why a post is in the review queue. If it was answered before the rules and labels had loaded, it is `corrected` when
 * they then gave another verdict, and `unchecked` when they never came. A `reported` one was reported by a reader.
 */
export interface ReviewPick {
  picked: (typeof PICK_REASONS)[number];
  /** One over the chance of being picked. */
  weight: number;
}

/** What the log and the labels both keep about a post. All but its id, its blog and the post itself are hashes. */
export interface StoredPost {
  postKey: string;
  unsignedKey?: string;
  writer: string;
  /** Its blog, name and account, as far as it has them, joined by spaces. */
  sender: string;
  /** Not kept: a write is dropped if one of these erasures has overtaken it. */
  erasureKeys?: string[];
  hostId?: Post["id"];
  blog?: string;
  /** What it can be searched by, and its ties. */
  terms?: string;
  /** Absent when text is not stored. */
  post?: Post;
}

export interface ArmScore {
  model: string;
  verdict: Verdict;
  probability: number;
}

export interface Decision extends StoredPost, Partial<ReviewPick> {
  id: string;
  experiment: string;
  arm: string;
  /** The real one, also in observe-only mode. */
  verdict: Verdict;
  stances: Stances;
  scores: Record<string, ArmScore>;
  lineup?: Lineup;
  /** Absent when text is not stored, since they quote it. */
  reasons?: Reason[];
  likeness?: string;
  /** These two are absent when text is not stored. */
  grams?: string;
  promotes?: string[];
  /** What it adds to the record of its blog or account. */
  ofWriter?: Suspicion & Pick<StoredRecord, "name" | "hosts"> & { post: RecentPost };
}

/** A writer's log-odds as a whole, and whether that waits for a moderator. */
export interface Suspicion {
  suspicion: number;
  isSuspect: boolean;
}

export interface StoredRecord extends WriterRecord {
  writer: string;
  /** The label on it as a whole. */
  judged?: Label;
  /** The rest is absent if none of its posts is remembered. */
  name?: string;
  hosts?: string[];
  since?: number;
  posts?: number;
  suspicion?: number;
}

/** How many posts have joined one day's sample, and for how many that would have with no cap they stand. */
export interface SampleDay {
  taken: number;
  offered: number;
}

export const SOURCES = ["moderator", "site"] as const;
export type Source = (typeof SOURCES)[number];

/**
 * queue: sampled, so it counts in the comparison. writer: given to all of a writer's posts.
 * proposed and reported: an Akismet client's "Not spam" and "Spam", which teach nothing until a moderator
 * confirms them. owner: by a key for one blog, which settles the post and teaches nothing. direct: any other.
 */
export const VIAS = ["queue", "writer", "proposed", "reported", "owner", "direct"] as const;
export type Via = (typeof VIAS)[number];

/** One deed of a moderator's or a site's, on any number of posts. */
export interface Action {
  /** What undoes it. */
  action: string;
  at: number;
  moderator?: string;
  /** Whether the host is to be told by webhook. */
  notifies?: boolean;
}

export interface GivenLabel extends Action {
  label: Label;
  source: Source;
  via: Via;
}

/** A label keeps its own copy of what the log knew, since the log is pruned. It knows no post if it overtook the log write. */
export interface NewLabel
  extends GivenLabel,
    Partial<StoredPost>,
    Partial<Pick<Decision, "experiment" | "weight" | "stances" | "lineup" | "verdict">> {
  decision?: string;
  /** It judges the post's writer as a whole. */
  whole?: boolean;
}

/** One step of a post's history. */
export interface LabelEntry extends GivenLabel {
  seq: number;
  undone: Flag;
  hasText: Flag;
  decision?: string;
  postKey?: string;
  sender?: string;
}

/** One way in which stored posts name their blog and author. */
export interface Sender extends Pick<StoredPost, "sender" | "blog"> {
  hasAccount: Flag;
}

export interface ErasureOrder {
  /** What it is recorded under. It takes the posts whose sender has this hash, or else those whose sender is `visitor`. */
  key: string;
  visitor?: string;
  at: number;
  /** It takes only what came before this decision's id, and the posts with these keys. */
  before: string;
  posts?: string[];
}

export interface ErasedCounts {
  decisions: number;
  labels: number;
  /** How many of the posts were not a blog's own. */
  comments: number;
}

/** In bytes on disk. `blocked` and `held` are parts of `log`. */
export interface LogSizes extends Record<"database" | "log" | "blocked" | "held", number> {
  firstBlockedAt: number;
}

export interface PostSize {
  id: string;
  bytes: number;
}

export interface OutboxEvent {
  event: string;
  tries: number;
  body: WebhookEvent;
}

export interface Unsent extends Omit<OutboxEvent, "body"> {
  due: number;
  problem?: string;
}

/** All that one label adds to the live layer, in a form that can be taken out again exactly. */
export interface Lesson {
  /** What is remembered of the post and of its writer. */
  marks: number[];
  /** Each in the table of one model and variant. One of size 0 has no vector. */
  steps: { table: string; size: number; vector?: number; promotes?: boolean }[];
  /** Packed. Arms that read the post alike share one. */
  vectors: Uint8Array[];
  /** The buckets of its signals. */
  signals?: number[];
}

/** The label that a lesson comes from. The `subject` is its post's key, or its writer if that is judged as a whole. */
export interface LessonLabel extends Pick<GivenLabel, "label" | "via">, Pick<StoredPost, "writer" | "terms" | "post"> {
  id: number;
  at: number;
  subject: string;
  whole: Flag;
  isRecent?: Flag;
}

/** Only so many of the latest labels are learnt again for a new model, and older ones then move no weights. */
export const MAX_RELEARNT = 5000;

/** A sum of lessons, and the last change or lesson that it includes. */
export interface Snapshot {
  through: number;
  bytes: Uint8Array;
}

export interface LessonChanges {
  /** If some of the changes that were asked for are only in here. */
  snapshot?: Snapshot;
  changes: { seq: number; removed?: Lesson; added?: Lesson }[];
  /** `head` is the latest change of all, which a long list stops short of. `lineup` names the arms that are being learnt for. */
  status: { head: number; hasUntaught?: Flag; lineup?: string; isRelearning?: Flag };
}

export interface Relearning {
  lineup: string;
  head: number;
  reached: number;
  /** The latest lesson's id. */
  last: number;
  sums?: Snapshot;
  labels: LessonLabel[];
}

export const RULE_ACTIONS = ["allow", "hold", "deny"] as const;
export const RULE_KINDS = [...SUBJECTS, "host", "phrase", "phone"] as const;

export interface Rule {
  action: (typeof RULE_ACTIONS)[number];
  kind: (typeof RULE_KINDS)[number];
  /** Normalised. A host stands for its subdomains too. */
  value: string;
  /** It holds only on this blog. */
  blog?: string;
  note?: string;
  /** This and `at` are in ISO 8601. */
  expires?: string;
  /** Who made it, and when. */
  by?: string;
  at?: string;
}

export interface StoredRule extends Rule {
  id: number;
}

export interface RuleList {
  version: number;
  rules: StoredRule[];
}
