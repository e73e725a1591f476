import { FieldError } from "../../shared/base/validate.ts";
import { earliestTimeOf } from "../../shared/post/date.ts";
import { standingLabel } from "../../shared/post/history.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import { kindOfWriterHash } from "../../shared/post/writer.ts";
import { timeOf } from "../store/decision-id.ts";
import type { Decision, GivenLabel, LabelEntry, Source, StoredPost } from "../store/records.ts";
import type { ModerationStore } from "../store/store.ts";
import { required } from "../store/store.ts";
import { inOrder, repeatedLabel } from "./history.ts";
import { learnNow } from "./learn.ts";
import { STALE_PER_PIECE } from "./live/upkeep.ts";
import type { Moderation } from "./moderation.ts";
import { storedPost } from "./stored-post.ts";

export interface Feedback extends Pick<GivenLabel, "label" | "source" | "via"> {
  /** At least one of these two. */
  decision?: string;
  post?: Post;
  /** Judge the post's writer as a whole, and label their other logged posts. */
  wholeWriter?: boolean;
}

export interface Labelled {
  /** The label that now stands: a moderator's, if there is one. */
  label: Label;
  source: Source;
  hasText: boolean;
  /** The post was erased, so its text is not kept. Nor is the label, unless the post has been scored again since. */
  wasErased: boolean;
  isStored: boolean;
  /** What undoes it. */
  action: string;
  /** How many posts it reached. */
  posts: number;
}

/** In milliseconds. A log write follows its response by moments, so feedback on a fresh decision waits a little for it. */
const FRESH = 5000;
const PAUSES = [50, 150, 300];

async function loggedDecision(store: ModerationStore, id: string): Promise<Decision | undefined> {
  for (const pause of PAUSES) {
    const decision = await store.findDecision(id);
    if (decision || Math.abs(Date.now() - timeOf(id)) > FRESH) return decision;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return store.findDecision(id);
}

/** The post is the log's, or else the one sent, or else that of an earlier label on the same decision. */
async function findPost(
  store: ModerationStore,
  decision: string | undefined,
  sent: StoredPost | undefined,
  logged: Decision | undefined,
): Promise<{ stored: StoredPost | undefined; history: LabelEntry[] }> {
  const onDecision = decision && !logged ? await store.labelsOnDecision(decision) : [];
  const key = logged?.postKey ?? sent?.postKey ?? onDecision.find((entry) => entry.postKey)?.postKey;
  if (!key) return { stored: undefined, history: onDecision };
  const history = [...(await store.labelsOnPost(key)), ...onDecision.filter((entry) => !entry.postKey)];
  const text = logged?.post ?? sent?.post;
  const kept = text ? undefined : await store.labelledPost(key);
  const known = logged ?? sent ?? kept;
  if (!known) return { stored: undefined, history };
  const { postKey, unsignedKey, writer, subjects, erasureKeys } = known;
  return { stored: { postKey, unsignedKey, writer, subjects, erasureKeys, post: text ?? kept?.post }, history };
}

/** Whether an erasure took the post, or would have if the Worker had had it then. */
async function isErased(
  store: ModerationStore,
  { decision, post }: Feedback,
  known: StoredPost | undefined,
): Promise<boolean> {
  if (!known) return false;
  const since = decision ? timeOf(decision) : earliestTimeOf(post as Post) || Number.MAX_SAFE_INTEGER;
  return store.wasErased({ postKey: known.postKey, keys: known.erasureKeys ?? [], since });
}

/** Resolves once the label is stored. */
export async function giveLabel(moderation: Moderation, feedback: Feedback): Promise<Labelled> {
  if (!feedback.decision && !feedback.post) throw new FieldError("decision", 'or "post" is required');
  const store = required(moderation.store);
  const { label, source, via, decision, wholeWriter } = feedback;
  const given = { at: Date.now(), action: crypto.randomUUID(), label, source, via };
  const sent = feedback.post && storedPost(feedback.post);
  const logged = decision ? await loggedDecision(store, decision) : undefined;
  const [{ stored, history }, wasErased] = await Promise.all([
    findPost(store, decision, sent, logged),
    isErased(store, feedback, logged ?? sent),
  ]);
  if (wasErased && !logged)
    return { label, source, hasText: false, wasErased, isStored: false, action: given.action, posts: 0 };

  const hasText = stored?.post !== undefined && !wasErased;
  if (stored && hasText && history.some((entry) => !entry.hasText)) await store.completeLabels(stored, decision);
  const whole = (wholeWriter && stored && kindOfWriterHash(stored.writer) && stored.writer) || undefined;
  const repeated = !whole && repeatedLabel(given, history);
  if (!repeated) {
    const { experiment, weight, stances } = logged ?? {};
    const seen = Math.max(0, ...history.map(({ seq }) => seq));
    await store.addLabel({ ...given, ...stored, decision, experiment, weight, stances, whole: Boolean(whole) }, seen);
    history.push({ ...given, seq: Infinity, undone: false, hasText });
  } else if (source === "site") {
    // A file may have overruled it in the corpus meanwhile, where the later of the two stands.
    await store.renewLabel(repeated.seq, given.at);
  }
  if (sent && stored && (repeated || sent.subjects !== stored.subjects))
    await store.keepIdentity({ ...sent, postKey: stored.postKey });

  const others = whole ? await store.labelWriter(whole, { ...given, via: "writer" }) : 0;
  if (stored) {
    const subjects = whole ? [stored.postKey, whole] : [stored.postKey];
    await learnNow(moderation, { subjects, others: others > 0 ? STALE_PER_PIECE : 0 });
  }
  const standing = standingLabel(inOrder(history)) as LabelEntry;
  return {
    label: standing.label,
    source: standing.source,
    hasText,
    wasErased,
    isStored: true,
    action: given.action,
    posts: 1 + others,
  };
}
