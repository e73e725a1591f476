import { FieldError } from "../../shared/base/validate.ts";
import { earliestTimeOf } from "../../shared/post/date.ts";
import { standingLabel } from "../../shared/post/history.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import { isOneWriter } from "../../shared/post/writer.ts";
import { tiesOf } from "../../shared/promotion/ties.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { timeOf } from "../store/decision-id.ts";
import type { Decision, GivenLabel, LabelEntry, Source, StoredPost } from "../store/records.ts";
import { termsOfTies } from "../store/search-terms.ts";
import type { Store } from "../store/store.ts";
import { required } from "../store/store.ts";
import { beginAction } from "./action.ts";
import { inOrder, repeatedLabel } from "./history.ts";
import { learnNow } from "./learn.ts";
import { onceLogged } from "./log-writer.ts";
import type { Moderation } from "./moderation.ts";
import { storedPost } from "./stored-post.ts";
import { reweighWriters } from "./writers/verdict.ts";

export interface Feedback extends Pick<GivenLabel, "label" | "source" | "via" | "moderator"> {
  /** At least one of these three. A key names a post that has a label already. */
  key?: string;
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
  /** Another moderator's opposite label, which it has overruled. */
  replaced?: LabelEntry;
  /** How many posts it reached. */
  posts: number;
}

function withTies({ workspaces }: Moderation, stored: StoredPost & { post: Post }): StoredPost {
  const ties = workspaces.lend((workspace) =>
    tiesOf(new ParsedPost(stored.post, workspace).views()[0], workspace.kernel),
  );
  return { ...stored, terms: termsOfTies(ties) };
}

/** The post is the log's, or else the one sent, or else that of an earlier label on the same decision. */
async function findPost(
  store: Store,
  { decision, key: givenKey }: Feedback,
  sent: StoredPost | undefined,
  logged: Decision | undefined,
): Promise<{ stored: StoredPost | undefined; history: LabelEntry[] }> {
  const onDecision = decision && !logged ? await store.labelsOn({ decision }) : [];
  const key = logged?.postKey ?? sent?.postKey ?? onDecision.find((entry) => entry.postKey)?.postKey ?? givenKey;
  if (!key) return { stored: undefined, history: onDecision };
  const history = [...(await store.labelsOn({ postKey: key })), ...onDecision.filter((entry) => !entry.postKey)];
  const text = logged?.post ?? sent?.post;
  const kept = text ? undefined : await store.labelledPost(key, logged?.sender);
  const known = logged ?? sent ?? kept;
  if (!known) return { stored: undefined, history };
  const { postKey, unsignedKey, writer, sender, erasureKeys, hostId, terms } = known;
  const post = text ?? kept?.post;
  const blog = known.blog ?? post?.blog;
  return { stored: { postKey, unsignedKey, writer, sender, erasureKeys, hostId, blog, terms, post }, history };
}

/** Whether an erasure took the post, or would have if the Worker had had it then. */
async function isErased(store: Store, { decision, post }: Feedback, known: StoredPost | undefined): Promise<boolean> {
  if (!known) return false;
  const since = decision ? timeOf(decision) : earliestTimeOf(post as Post) || Number.MAX_SAFE_INTEGER;
  return store.wasErased(known, since);
}

/** Resolves once the label is stored. */
export async function giveLabel(moderation: Moderation, feedback: Feedback): Promise<Labelled> {
  if (!feedback.decision && !feedback.post && !feedback.key) throw new FieldError("decision", 'or "post" is required');
  const store = required(moderation.store);
  const { label, source, via, decision, wholeWriter } = feedback;
  const given = { ...beginAction(moderation, feedback.moderator), label, source, via };
  const sent = feedback.post && withTies(moderation, storedPost(feedback.post));
  const logged = decision ? await onceLogged(decision, (id) => store.findDecision(id)) : undefined;
  const [{ stored, history }, wasErased] = await Promise.all([
    findPost(store, feedback, sent, logged),
    isErased(store, feedback, logged ?? sent),
  ]);
  if (wasErased && !logged)
    return { label, source, hasText: false, wasErased, isStored: false, action: given.action, posts: 0 };

  if (!stored && !decision) throw new FieldError("key", "is not that of any labelled post");
  const before = standingLabel(inOrder(history));
  const hasText = stored?.post !== undefined && !wasErased;
  if (stored && hasText && history.some((entry) => !entry.hasText)) await store.completeLabels(stored, decision);
  const whole = (wholeWriter && stored && isOneWriter(stored.writer) && stored.writer) || undefined;
  const repeated = !whole && repeatedLabel({ ...given, decision, sender: stored?.sender }, history);
  if (!repeated) {
    const { experiment, weight, stances, lineup, verdict } = logged ?? {};
    const seen = Math.max(0, ...history.map(({ seq }) => seq));
    await store.addLabel(
      { ...given, ...stored, decision, experiment, weight, stances, lineup, verdict, whole: Boolean(whole) },
      seen,
    );
    history.push({ ...given, seq: Infinity, undone: 0, hasText: hasText ? 1 : 0 });
  } else if (source === "site") {
    // A file may have overruled it in the corpus meanwhile, where the later of the two stands.
    await store.renewLabel(repeated.seq, given.at);
  }
  if (sent && stored && sent.sender !== stored.sender) await store.keepSender({ ...sent, postKey: stored.postKey });

  const others = whole ? await store.labelWriter(whole, given) : 0;
  if (stored) {
    const subjects = whole ? [stored.postKey, whole] : [stored.postKey];
    await learnNow(moderation, subjects, others > 0);
    await reweighWriters(moderation, store, given.action);
  }
  const standing = standingLabel(inOrder(history)) as LabelEntry;
  return {
    label: standing.label,
    source: standing.source,
    hasText,
    wasErased,
    isStored: true,
    replaced:
      source === "moderator" &&
      before?.source === source &&
      before.label !== label &&
      before.moderator !== given.moderator
        ? before
        : undefined,
    // A call that is sent again can undo what it did the first time.
    action: repeated && repeated.moderator === given.moderator ? repeated.action : given.action,
    posts: 1 + others,
  };
}
