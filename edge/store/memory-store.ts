import type { StaleSubject } from "./lessons.ts";
import { MemoryLessons } from "./memory-lessons.ts";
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
import type { ModerationStore } from "./store.ts";

type KeptLabel = NewLabel & { seq: number; undone: boolean };

function entryOf({ seq, at, label, source, via, action, undone, postKey, post }: KeptLabel): LabelEntry {
  return { seq, at, label, source, via, action, undone, postKey, hasText: post !== undefined };
}

function copiedFrom({ id, postKey, writer, subjects, post, experiment, weight, stances }: Decision): Partial<NewLabel> {
  return { decision: id, postKey, writer, subjects, post, experiment, weight, stances };
}

function subjectsOf(labels: NewLabel[]): string[] {
  return [...new Set(labels.flatMap(({ postKey, whole, writer }) => [postKey ?? [], (whole && writer) || []].flat()))];
}

/** A store that lasts as long as the process, for running the Worker's logic anywhere else. */
export class MemoryStore extends MemoryLessons implements ModerationStore {
  private readonly decisions = new Map<string, Decision>();
  private labels: KeptLabel[] = [];
  private rules: StoredRule[] = [];
  private readonly erasures = new Map<string, number>();
  private lastLabel = 0;
  private lastRule = 0;

  async logDecisions(decisions: Decision[]): Promise<void> {
    for (const decision of decisions) this.decisions.set(decision.id, decision);
  }

  async findDecision(id: string): Promise<Decision | undefined> {
    return this.decisions.get(id);
  }

  async labelsOnPost(postKey: string): Promise<LabelEntry[]> {
    return this.settled()
      .filter((label) => label.postKey === postKey)
      .map(entryOf);
  }

  async labelsOnDecision(id: string): Promise<LabelEntry[]> {
    return this.labels.filter(({ decision }) => decision === id).map(entryOf);
  }

  async labelledPost(key: string): Promise<StoredPost | undefined> {
    const own = this.labels.filter(({ postKey }) => postKey === key);
    const kept = own.find(({ post }) => post) ?? own[0];
    return kept && { postKey: key, writer: kept.writer as string, subjects: kept.subjects as string, post: kept.post };
  }

  async addLabel(label: NewLabel, seen: number): Promise<void> {
    const isSame = (other: KeptLabel): boolean =>
      (["postKey", "label", "source", "via", "whole"] as const).every((field) => other[field] === label[field]) &&
      (label.postKey !== undefined || other.decision === label.decision);
    if (this.labels.some((other) => other.seq > seen && !other.undone && isSame(other))) return;
    if (label.subjects?.split(" ").some((subject) => (this.erasures.get(subject) ?? 0) > label.at)) return;
    this.labels.push({ ...label, seq: ++this.lastLabel, undone: false });
    this.markStale(subjectsOf([label]));
  }

  async completeLabels(stored: StoredPost, decision: string | undefined): Promise<void> {
    for (const label of this.labels) {
      const isOwn = label.postKey ? label.postKey === stored.postKey : label.decision === decision;
      if (isOwn && !label.post) this.markStale([Object.assign(label, stored).postKey]);
    }
  }

  async labelWriter(writer: string, given: GivenLabel): Promise<number> {
    const moderated = this.labels.filter(({ source, undone }) => source === "moderator" && !undone);
    const done = new Set(moderated.map(({ postKey }) => postKey));
    const before = done.size;
    for (const decision of this.decisions.values()) {
      if (decision.writer !== writer || done.has(decision.postKey)) continue;
      done.add(decision.postKey);
      await this.addLabel({ ...given, ...copiedFrom(decision), whole: false }, Infinity);
    }
    return done.size - before;
  }

  async undoLabels(action: string): Promise<number> {
    const own = this.labels.filter((label) => label.action === action && !label.undone);
    this.takeBack(subjectsOf(own));
    for (const label of own) label.undone = true;
    return own.length;
  }

  async erase(subject: string, at: number): Promise<ErasedCounts> {
    this.erasures.set(subject, at);
    const theirs = [...this.decisions.values(), ...this.settled()].filter(({ subjects }) =>
      subjects?.includes(subject),
    );
    const keys = new Set(theirs.map(({ postKey }) => postKey));
    const [decisions, labels] = [this.decisions.size, this.labels.length];
    for (const { id, postKey } of this.decisions.values()) if (keys.has(postKey)) this.decisions.delete(id);
    this.takeBack(subjectsOf(this.labels.filter(({ postKey }) => keys.has(postKey))));
    this.labels = this.labels.filter(({ postKey }) => !keys.has(postKey));
    return { decisions: decisions - this.decisions.size, labels: labels - this.labels.length };
  }

  async listRules(): Promise<StoredRule[]> {
    return this.rules.toReversed();
  }

  async addRule(rule: Rule, most: number): Promise<StoredRule | undefined> {
    if (this.rules.length >= most) return undefined;
    const same = this.rules.find(
      ({ action, kind, value }) => action === rule.action && kind === rule.kind && value === rule.value,
    );
    if (!same) this.rules.push({ id: ++this.lastRule, ...rule });
    return same ?? this.rules.at(-1);
  }

  async deleteRule(id: string): Promise<boolean> {
    const before = this.rules.length;
    this.rules = this.rules.filter((rule) => String(rule.id) !== id);
    return this.rules.length < before;
  }

  protected labelsOf(subject: string): StaleSubject["labels"] {
    return this.labels
      .filter((label) => !label.undone && (label.postKey === subject || (label.whole && label.writer === subject)))
      .map((label) => ({
        ...entryOf(label),
        writer: label.writer as string,
        post: label.post,
        whole: Boolean(label.whole),
      }));
  }

  /** The labels, with those completed that overtook their decisions' log writes. */
  private settled(): KeptLabel[] {
    for (const label of this.labels) {
      const decision = !label.postKey && this.decisions.get(label.decision as string);
      if (decision) this.markStale(subjectsOf([Object.assign(label, copiedFrom(decision))]));
    }
    return this.labels;
  }
}
