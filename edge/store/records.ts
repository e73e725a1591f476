// What a store keeps.
import type { Label, Post } from "../../shared/post/post.ts";
import { SUBJECTS } from "../../shared/post/subjects.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";

/** An arm's verdict, with `review` divided at probability 0.5. */
export type Stance = "allow" | "lean-ham" | "lean-spam" | "spam";
export type Stances = Record<string, Stance>;

export const PICK_REASONS = ["held", "disagreement", "audit", "corrected", "unchecked"] as const;

/**
 * Why a post is in the review queue. If it was answered before the rules and labels had loaded, it is `corrected` when
 * they then gave another verdict, and `unchecked` when they never came.
 */
export interface ReviewPick {
  picked: (typeof PICK_REASONS)[number];
  /** One over the chance of being picked. */
  weight: number;
}

/** What the log and the labels both keep about a post. All but `post` are hashes. */
export interface StoredPost {
  postKey: string;
  unsignedKey?: string;
  writer: string;
  /** Joined by spaces. */
  subjects: string;
  /** Not kept: a write is dropped if one of these erasures has overtaken it. */
  erasureKeys?: string[];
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
}

export const SOURCES = ["moderator", "site"] as const;
export type Source = (typeof SOURCES)[number];

/**
 * queue: sampled, so it counts in the comparison. writer: given to all of a writer's posts.
 * proposed and reported: an Akismet client's "Not spam" and "Spam", which teach the live layer only once a moderator
 * confirms them; the first does not train either. direct: any other.
 */
export type Via = "queue" | "writer" | "proposed" | "reported" | "direct";

export interface GivenLabel {
  at: number;
  label: Label;
  source: Source;
  via: Via;
  /** What undoes it. */
  action: string;
}

/** A label keeps its own copy of what the log knew, since the log is pruned. It knows no post if it overtook the log write. */
export interface NewLabel
  extends GivenLabel,
    Partial<StoredPost>,
    Partial<Pick<Decision, "experiment" | "weight" | "stances">> {
  decision?: string;
  /** It judges the post's writer as a whole. */
  whole?: boolean;
}

/** One step of a post's history. */
export interface LabelEntry extends GivenLabel {
  seq: number;
  undone: boolean;
  postKey?: string;
  hasText: boolean;
}

/** One way in which stored posts name their blog and author. */
export interface Identity {
  subjects: string;
  /** If the text of any is stored. */
  blog?: string;
}

export interface ErasureOrder {
  /** It takes the posts that were ever sent with this subject, which has one hash or two. */
  hashes: string[];
  /** If given, only posts that were never sent with the subject in another way. */
  identities?: string[];
  /** Also their copies that name no author. */
  withUnsigned: boolean;
  /** What it is recorded under. */
  keys: string[];
  at: number;
}

/** Asks about one post, which was written at `since`, and which an erasure with any of `keys` takes. */
export interface ErasureQuery {
  postKey: string;
  keys: string[];
  since: number;
}

export interface ErasedCounts {
  decisions: number;
  labels: number;
  /** How many of the posts were not a blog's own. */
  comments: number;
}

export const RULE_ACTIONS = ["allow", "deny"] as const;
export const RULE_KINDS = [...SUBJECTS, "host"] as const;

export interface Rule {
  action: (typeof RULE_ACTIONS)[number];
  kind: (typeof RULE_KINDS)[number];
  /** Normalised. A host stands for its subdomains too. */
  value: string;
}

export interface StoredRule extends Rule {
  id: number;
}

export interface RuleList {
  version: number;
  rules: StoredRule[];
}
