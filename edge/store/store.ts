import type { LessonStore } from "./lessons.ts";
import type {
  Decision,
  ErasedCounts,
  ErasureOrder,
  ErasureQuery,
  GivenLabel,
  Identity,
  LabelEntry,
  NewLabel,
  Rule,
  RuleList,
  StoredPost,
  StoredRule,
} from "./records.ts";
import type { ExportPage, ExportQuery, QueueItem, QueueView, Tallies } from "./reports.ts";

/** The store is missing, or did not answer. */
export class StoreError extends Error {
  readonly mayRecover: boolean;

  constructor(message: string, { mayRecover, cause }: { mayRecover: boolean; cause?: unknown }) {
    super(message, { cause });
    this.mayRecover = mayRecover;
  }
}

export function required<S>(store: S | undefined): S {
  if (store) return store;
  throw new StoreError("This route needs a D1 database. Bind one as DB, and apply the migrations.", {
    mayRecover: false,
  });
}

export interface LogLimits {
  /** A time. */
  before: number;
  /** The bytes on disk that the log may take, when all else takes `otherBytes`. */
  roomForLog(otherBytes: number): number;
}

/**
 * All that moderation asks of a store. A method resolves once its write is durable, or throws a `StoreError`.
 * Any change to the labels makes their subjects stale.
 */
export interface ModerationStore extends LessonStore {
  /** Returns the bytes that the whole store takes on disk. */
  logDecisions(decisions: Decision[]): Promise<number>;
  findDecision(id: string): Promise<Decision | undefined>;
  /** Deletes the oldest decisions until the rest are within both limits. Labels are never pruned, but old lessons are. */
  prune(limits: LogLimits): Promise<void>;

  labelsOnPost(postKey: string): Promise<LabelEntry[]>;
  labelsOnDecision(id: string): Promise<LabelEntry[]>;
  /** The post as its labels keep it, with its text if any has it. */
  labelledPost(postKey: string): Promise<StoredPost | undefined>;
  /**
   * `seen` is the last `seq` that the caller read of the post's labels. Adds nothing if the same label has been
   * given since, or if the post has been erased since `label.at`.
   */
  addLabel(label: NewLabel, seen: number): Promise<void>;
  /** Moves a label's time on, when it is given again. */
  renewLabel(seq: number, at: number): Promise<void>;
  /** Remembers that a labelled post was also sent with these subjects. */
  keepIdentity(post: StoredPost): Promise<void>;
  /** Gives the post's text to those of its labels, and of `decision`'s, that lack it. */
  completeLabels(post: StoredPost, decision: string | undefined): Promise<void>;
  /** Labels each logged post of the writer's that no moderator has, and returns how many. */
  labelWriter(writer: string, label: GivenLabel): Promise<number>;
  /** Takes back their lessons too. The labels stay, marked, so that the export can withdraw them. Returns how many. */
  undoLabels(action: string, at: number): Promise<number>;

  /** Each different one that has the subject with these hashes. */
  identitiesWith(hashes: string[]): Promise<Identity[]>;
  /** Deletes the posts with their labels and lessons, and records that for the export. No label keeps their text again. */
  erase(order: ErasureOrder): Promise<ErasedCounts>;
  wasErased(query: ErasureQuery): Promise<boolean>;

  /** Undefined if they are still at version `known`. */
  readRules(known?: number): Promise<RuleList | undefined>;
  /** Undefined if there are `most` already. */
  addRule(rule: Rule, most: number): Promise<StoredRule | undefined>;
  deleteRule(id: string): Promise<boolean>;
}

export interface Store extends ModerationStore {
  readQueue(view: QueueView, after: string | undefined): Promise<QueueItem[]>;
  readTallies(experiment: string): Promise<Tallies>;
  exportPage(query: ExportQuery): Promise<ExportPage>;
}
