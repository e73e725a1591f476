// What the log keeps of a scored post.
import { hashText } from "../../shared/base/hash.ts";
import { anySiteKeys } from "../../shared/post/erasure.ts";
import type { Post } from "../../shared/post/post.ts";
import { mayBeCut, textKey } from "../../shared/post/same-post.ts";
import type { Outcome, Reason, Result } from "../../shared/scoring/result.ts";
import { gramFilterOf } from "../../shared/text/grams.ts";
import { likenessOf } from "../../shared/text/likeness.ts";
import type { Arm } from "../arms/assignment.ts";
import { pickForReview, stanceOf } from "../arms/sampling.ts";
import type { Decision } from "../store/records.ts";
import { termsOf, termsOfSighting, termsOfTies } from "../store/search-terms.ts";
import type { Filter } from "./moderation.ts";
import { searchedViews } from "./read-text.ts";
import type { RuledScores } from "./ruled-scores.ts";
import { storedPost } from "./stored-post.ts";
import type { Remembered } from "./writers/remember.ts";

/** Most posts are allowed and never looked at, so those keep only their strongest few. */
const MAX_WEIGHTED_REASONS = { allow: 3, review: 10, spam: 10 };
const MAX_OTHER_REASONS = 10;
const MAX_PROMOTED = 3;
const MAX_PROMOTED_LENGTH = 60;

function keptReasons({ verdict, reasons }: Result): Reason[] {
  const others = reasons.filter((reason) => !("weight" in reason)).slice(0, MAX_OTHER_REASONS);
  return [...others, ...reasons.filter((reason) => "weight" in reason).slice(0, MAX_WEIGHTED_REASONS[verdict])];
}

/** What lets a moderator find the post, and tell it from its near-copies. A post that is stored in part is read at each search. */
function textSummary({ parsed, ties }: RuledScores, stored: Post): Pick<Decision, "grams" | "promotes"> {
  return {
    grams: mayBeCut(stored) ? undefined : gramFilterOf(searchedViews(parsed).map(({ text }) => text)),
    promotes: ties
      .flatMap(({ value }) => value?.slice(0, MAX_PROMOTED_LENGTH).toWellFormed() ?? [])
      .slice(0, MAX_PROMOTED),
  };
}

/** It scores the post with every other arm too. */
export function decisionOf(
  { experiment, config }: Filter,
  scores: RuledScores,
  { arm, result, decision: id }: { arm: Arm; result: Result; decision: string },
  { sighting, ofWriter }: Remembered,
): Decision {
  const { post, workspace } = scores.parsed;
  const outcomes = experiment.arms.map((one) => scores.outcome(one));
  const byArm = <T>(value: (outcome: Outcome) => T): Record<string, T> =>
    Object.fromEntries(experiment.arms.map(({ name }, i) => [name, value(outcomes[i])]));
  const stances = byArm(stanceOf);
  const stored = storedPost(post, scores.key);
  // A host with many sites needs it to find the post that a webhook is about.
  const blog = config.storeText || config.webhookUrl ? stored.blog : undefined;
  return {
    ...stored,
    post: config.storeText ? stored.post : undefined,
    blog,
    erasureKeys: [...(stored.erasureKeys ?? []), ...anySiteKeys(stored.post)],
    id,
    experiment: experiment.name,
    lineup: experiment.lineup,
    arm: arm.name,
    verdict: result.verdict,
    stances,
    scores: byArm(({ model, verdict, probability }) => ({ model, verdict, probability })),
    reasons: config.storeText ? keptReasons(result) : undefined,
    terms: termsOf(post, scores.contacts, result.reasons) + termsOfTies(scores.ties) + termsOfSighting(sighting),
    ofWriter: config.storeText
      ? ofWriter
      : ofWriter && { ...ofWriter, hosts: undefined, name: ofWriter.name === blog ? blog : undefined },
    likeness: likenessOf(scores.parsed.views()[0].tokens.hashes, () => hashText(textKey(post)), workspace.kernel),
    ...(config.storeText && textSummary(scores, stored.post)),
    ...pickForReview(result.verdict, stances, config.auditRate, Math.random()),
  };
}
