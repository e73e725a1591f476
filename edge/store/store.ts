import type { LessonStore } from "./lessons.ts";
import type {
  Decision,
  ErasedCounts,
  GivenLabel,
  LabelEntry,
  NewLabel,
  Rule,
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

/**
 * All that moderation asks of a store. A method resolves once its write is durable, or throws a `StoreError`.
 * Any change to the labels makes their subjects stale.
 */
export interface ModerationStore extends LessonStore {
  logDecisions(decisions: Decision[]): Promise<void>;
  findDecision(id: string): Promise<Decision | undefined>;

  labelsOnPost(postKey: string): Promise<LabelEntry[]>;
  labelsOnDecision(id: string): Promise<LabelEntry[]>;
  /** The post as its labels keep it, with its text if any has it. */
  labelledPost(postKey: string): Promise<StoredPost | undefined>;
  /**
   * `seen` is the last `seq` that the caller read of the post's labels. Adds nothing if the same label has been
   * given since, or if the post has been erased since `label.at`.
   */
  addLabel(label: NewLabel, seen: number): Promise<void>;
  /** Gives the post's text to those of its labels, and of `decision`'s, that lack it. */
  completeLabels(post: StoredPost, decision: string | undefined): Promise<void>;
  /** Labels each logged post of the writer's that no moderator has, and returns how many. */
  labelWriter(writer: string, label: GivenLabel): Promise<number>;
  /** Takes back their lessons too. The labels stay, marked, so that the export can withdraw them. Returns how many. */
  undoLabels(action: string): Promise<number>;
  /** Deletes every post that was ever sent with this subject's hash, with its lesson, and records that for the export. */
  erase(subject: string, at: number): Promise<ErasedCounts>;

  /** Newest first. */
  listRules(): Promise<StoredRule[]>;
  /** Undefined if there are `most` already. */
  addRule(rule: Rule, most: number): Promise<StoredRule | undefined>;
  deleteRule(id: string): Promise<boolean>;
}

export interface Store extends ModerationStore {
  readQueue(view: QueueView, after: string | undefined): Promise<QueueItem[]>;
  readTallies(experiment: string): Promise<Tallies>;
  exportPage(query: ExportQuery): Promise<ExportPage>;
  /** Deletes the oldest decisions until the rest are within both limits. Labels are never pruned, but old lessons are. */
  prune(limits: { before: number; bytes: number }): Promise<void>;
}
