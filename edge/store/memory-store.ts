import { idAt, timeOf } from "./decision-id.ts";
import type { StaleSubject } from "./lessons.ts";
import { MemoryLessons } from "./memory-lessons.ts";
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
import type { LogLimits, ModerationStore } from "./store.ts";

type KeptLabel = NewLabel & { seq: number; undone: boolean };

function entryOf({
  seq,
  at,
  label,
  source,
  via,
  action,
  moderator,
  undone,
  postKey,
  decision,
  post,
}: KeptLabel): LabelEntry {
  return { seq, at, label, source, via, action, moderator, undone, postKey, decision, hasText: post !== undefined };
}

function copiedFrom(decision: Decision): Partial<NewLabel> {
  const { id, postKey, unsignedKey, writer, subjects, post, experiment, weight, stances } = decision;
  return { decision: id, postKey, unsignedKey, writer, subjects, post, experiment, weight, stances };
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
  private readonly erasedPosts = new Set<string | undefined>();
  private otherIdentities: Partial<StoredPost>[] = [];
  private readonly samples = new Map<number, SampleDay>();
  private lastLabel = 0;
  private lastRule = 0;
  private rulesVersion = 0;

  async logDecisions(decisions: Decision[]): Promise<number> {
    for (const decision of decisions)
      if (!this.isOvertaken(decision, timeOf(decision.id))) this.decisions.set(decision.id, decision);
    return 0;
  }

  async sampleDays(day: number): Promise<[SampleDay, SampleDay]> {
    const none = { taken: 0, offered: 0 };
    return [this.samples.get(day) ?? none, this.samples.get(day - 1) ?? none];
  }

  async addToSample(day: number, added: SampleDay, most: number): Promise<boolean> {
    const [{ taken, offered }] = await this.sampleDays(day);
    if (taken + added.taken > most) return false;
    this.samples.set(day, { taken: taken + added.taken, offered: offered + added.offered });
    return true;
  }

  /** By age alone, since nothing here is on disk. */
  async prune({ before }: LogLimits): Promise<void> {
    this.settled();
    for (const decision of this.decisions.values()) {
      if (decision.id > idAt(before)) continue;
      await this.keepIdentity(decision);
      this.decisions.delete(decision.id);
    }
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
    if (!kept) return undefined;
    const { unsignedKey, writer, subjects, post } = kept as StoredPost;
    return { postKey: key, unsignedKey, writer, subjects, post };
  }

  async addLabel(label: NewLabel, seen: number): Promise<void> {
    const isSame = (other: KeptLabel): boolean =>
      (["postKey", "label", "source", "via", "whole"] as const).every((field) => other[field] === label[field]) &&
      (label.postKey !== undefined || other.decision === label.decision);
    if (this.labels.some((other) => other.seq > seen && !other.undone && isSame(other))) return;
    if (this.isOvertaken(label, label.at)) return;
    const post = this.erasedPosts.has(label.postKey) ? undefined : label.post;
    this.labels.push({ ...label, post, seq: ++this.lastLabel, undone: false });
    this.markStale(subjectsOf([label]));
  }

  async renewLabel(seq: number, at: number): Promise<void> {
    for (const label of this.labels) if (label.seq === seq) label.at = Math.max(label.at, at);
  }

  async keepIdentity({ postKey, subjects }: StoredPost): Promise<void> {
    const own = this.labels.filter((label) => label.postKey === postKey);
    if (own.length > 0 && own.every((label) => label.subjects !== subjects))
      this.otherIdentities.push({ postKey, subjects });
  }

  async completeLabels(stored: StoredPost, decision: string | undefined): Promise<void> {
    for (const label of this.labels) {
      const isOwn = label.postKey ? label.postKey === stored.postKey : label.decision === decision;
      if (!isOwn || label.post) continue;
      Object.assign(label, label.postKey ? { post: stored.post } : stored);
      this.markStale([stored.postKey]);
    }
  }

  async labelWriter(writer: string, given: GivenLabel): Promise<number> {
    const moderated = this.labels.filter(({ source, undone }) => source === "moderator" && !undone);
    const latest = new Map(moderated.map((label) => [label.postKey, label]));
    const isDue = ({ postKey }: Partial<NewLabel>): boolean => {
      const last = latest.get(postKey);
      return !last || ((last.via === "writer" || Boolean(last.whole)) && last.label !== given.label);
    };
    const posts = [...moderated, ...[...this.decisions.values()].map(copiedFrom)].filter(
      (post) => post.writer === writer,
    );
    const due = new Map(posts.filter(isDue).map((post) => [post.postKey, post]));
    for (const post of due.values()) await this.addLabel({ ...post, ...given, whole: false }, Infinity);
    return due.size;
  }

  async undoLabels({ action }: Action): Promise<number> {
    const own = this.labels.filter((label) => label.action === action && !label.undone);
    this.takeBack(subjectsOf(own));
    for (const label of own) label.undone = true;
    return own.length;
  }

  async identitiesWith(hashes: string[]): Promise<Identity[]> {
    const blogs = new Map<string, string | undefined>();
    for (const { subjects = "", post } of this.copiesWith(hashes))
      blogs.set(subjects, post?.blog ?? blogs.get(subjects));
    return Array.from(blogs, ([subjects, blog]) => ({ subjects, blog }));
  }

  async erase({ hashes, identities, withUnsigned, keys, at }: ErasureOrder): Promise<ErasedCounts> {
    for (const key of keys) this.erasures.set(key, at);
    const copies = this.copiesWith(hashes);
    const spared = new Set(
      copies.filter(({ subjects = "" }) => identities?.includes(subjects) === false).map(({ postKey }) => postKey),
    );
    const theirs = copies.filter(({ postKey }) => !spared.has(postKey));
    const gone = new Set(
      theirs.flatMap(({ postKey, unsignedKey }) => [postKey, (withUnsigned && unsignedKey) || postKey]),
    );
    for (const key of gone) this.erasedPosts.add(key);
    const [decisions, labels] = [this.decisions.size, this.labels.length];
    const comments = [...this.decisions.values(), ...this.labels].filter(
      ({ postKey, writer }) => gone.has(postKey) && !writer?.startsWith("blog:"),
    );
    for (const { id, postKey } of this.decisions.values()) if (gone.has(postKey)) this.decisions.delete(id);
    this.takeBack(subjectsOf(this.labels.filter(({ postKey }) => gone.has(postKey))));
    this.labels = this.labels.filter(({ postKey }) => !gone.has(postKey));
    this.otherIdentities = this.otherIdentities.filter(({ postKey }) => !gone.has(postKey));
    return {
      decisions: decisions - this.decisions.size,
      labels: labels - this.labels.length,
      comments: new Set(comments.map(({ postKey }) => postKey)).size,
    };
  }

  async wasErased({ postKey, keys, since }: ErasureQuery): Promise<boolean> {
    return this.erasedPosts.has(postKey) || this.isOvertaken({ erasureKeys: keys }, since - 1);
  }

  async readRules(known?: number): Promise<RuleList | undefined> {
    return known === this.rulesVersion ? undefined : { version: this.rulesVersion, rules: [...this.rules] };
  }

  async addRule(rule: Rule, most: number): Promise<StoredRule | undefined> {
    const identity = ({ action, kind, value, blog, expires }: Rule): string =>
      [action, kind, value, blog, Boolean(expires)].join("\0");
    const same = this.rules.find((other) => identity(other) === identity(rule));
    if (!same && this.rules.length >= most) return undefined;
    const stored = { id: same?.id ?? ++this.lastRule, ...rule };
    this.rules = [...this.rules.filter((other) => other !== same), stored];
    this.rulesVersion++;
    return stored;
  }

  async deleteRule(id: string): Promise<boolean> {
    const before = this.rules.length;
    this.rules = this.rules.filter((rule) => String(rule.id) !== id);
    this.rulesVersion++;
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

  private isOvertaken({ erasureKeys, subjects }: Partial<StoredPost>, time: number): boolean {
    return (erasureKeys ?? subjects?.split(" ") ?? []).some((key) => (this.erasures.get(key) ?? -Infinity) > time);
  }

  private copiesWith(hashes: string[]): Partial<StoredPost>[] {
    return [...this.decisions.values(), ...this.settled(), ...this.otherIdentities].filter(({ subjects }) =>
      hashes.some((hash) => subjects?.includes(hash)),
    );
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
