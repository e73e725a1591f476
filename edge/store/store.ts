import type { DecisionState } from "../../shared/scoring/decision-state.ts";
import type { LessonStore } from "./lessons.ts";
import type {
  Action,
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
  SampleDay,
  StoredPost,
  StoredRule,
} from "./records.ts";
import type {
  ActionPage,
  Activity,
  ExportPage,
  ExportQuery,
  LabelTarget,
  ListCounts,
  LoggedTally,
  Moderator,
  OutboxEvent,
  PostSearch,
  QueueItem,
  QueuePage,
  ShownLabel,
  Tallies,
  WaitingCounts,
} from "./reports.ts";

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
 * What deciding, labelling, erasing, rules and learning ask of a store. A method resolves once its write is durable, or throws a `StoreError`.
 * Any change to the labels makes their subjects stale.
 */
export interface ModerationStore extends LessonStore {
  /** Returns the bytes that the whole store takes on disk. */
  logDecisions(decisions: Decision[]): Promise<number>;
  findDecision(id: string): Promise<Decision | undefined>;
  /** That day's and the day's before. A day is counted from 1970. */
  sampleDays(day: number): Promise<[SampleDay, SampleDay]>;
  /** Adds to the day's sample. False, with nothing added, if it would then have more than `most` posts. */
  addToSample(day: number, added: SampleDay, most: number): Promise<boolean>;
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
  /** Labels each post of the writer's that no moderator has labelled by itself, unless it has that label. Returns how many. */
  labelWriter(writer: string, label: GivenLabel): Promise<number>;
  /** Takes back their lessons too. The labels stay, marked, so that the export can withdraw them. Returns how many. */
  undoLabels(undo: Action): Promise<number>;

  /** Each different one that has the subject with these hashes. */
  identitiesWith(hashes: string[]): Promise<Identity[]>;
  /** Deletes the posts with their labels and lessons, and records that for the export. No label keeps their text again. */
  erase(order: ErasureOrder): Promise<ErasedCounts>;
  wasErased(query: ErasureQuery): Promise<boolean>;

  /** Undefined if they are still at version `known`. */
  readRules(known?: number): Promise<RuleList | undefined>;
  /** Replaces the details of one that is there. Undefined if there are `most` already. */
  addRule(rule: Rule, most: number): Promise<StoredRule | undefined>;
  deleteRule(id: string): Promise<boolean>;
}

export interface Store extends ModerationStore {
  /** Labels each post that no other moderator's label has overtaken, and gives those that one has. */
  labelMany(
    targets: LabelTarget[],
    label: GivenLabel,
  ): Promise<{ labelled: number; through: number; overtaken: (ShownLabel & { key: string })[] }>;
  /** The labels that stand on the first posts of an action. */
  standingAfter(action: string): Promise<ShownLabel[]>;

  findPosts(search: PostSearch): Promise<QueuePage>;
  /** By decisions' ids or posts' keys. It stops short when their texts are long. */
  readPosts(references: string[]): Promise<QueueItem[]>;
  decisionState(id: string): Promise<DecisionState | undefined>;
  /** Newest first. For one writer, each post's label comes by itself. */
  readActions(before: number | undefined, writer: string | undefined): Promise<ActionPage>;
  waitingCounts(): Promise<WaitingCounts>;
  listCounts(): Promise<ListCounts>;
  readActivity(since: number): Promise<Activity>;
  readArmCounts(): Promise<LoggedTally[]>;
  readTallies(experiment: string): Promise<Tallies>;

  listModerators(): Promise<Moderator[]>;
  /** Undefined if the name is taken. */
  addModerator(name: string, keyHash: string): Promise<Moderator | undefined>;
  deleteModerator(id: string): Promise<boolean>;
  moderatorWithKey(keyHash: string): Promise<Moderator | undefined>;

  readOutbox(limit: number): Promise<OutboxEvent[]>;
  removeFromOutbox(events: OutboxEvent[]): Promise<void>;
  /** With `yields`, its post's events go behind all others. */
  noteFailure(event: OutboxEvent, problem: string, yields: boolean): Promise<void>;

  exportPage(query: ExportQuery): Promise<ExportPage>;
}
