// The live layer in the trainer, by the server's own code.
import type { Arm } from "../../edge/arms/assignment.ts";
import type { Scorer } from "../../edge/moderation/live/lesson.ts";
import { lessonFor, stepsFor } from "../../edge/moderation/live/lesson.ts";
import { LessonSums } from "../../edge/moderation/live/sums.ts";
import { modelParts } from "../../edge/moderation/moderation.ts";
import { RuleSet } from "../../edge/moderation/rule-set.ts";
import { RuledScores } from "../../edge/moderation/ruled-scores.ts";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { MAX_RELEARNT } from "../../edge/store/records.ts";
import { validate } from "../../shared/base/validate.ts";
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { loadModel } from "../../shared/model/load.ts";
import { quantise } from "../../shared/model/quantise.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant, VARIANTS } from "../../shared/model/variant.ts";
import { trainingLabel } from "../../shared/post/history.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import { encode, withId } from "../fit/assemble.ts";
import type { ServedPost } from "./served-posts.ts";
import { settledAs } from "./served-posts.ts";
import type { OwnRow } from "./training-rows.ts";

/** In log-odds, against 10 for a label. Labels are the hardest posts, so steps from them alone also move ordinary ones. */
const SETTLED_MARGIN = 7.5;
const MAX_SETTLED_STEPS = 5000;

export interface TimedLabel {
  row: OwnRow;
  at: number;
}

const inOrder = (labels: TimedLabel[]): TimedLabel[] => labels.sort((a, b) => a.at - b.at);

/** The labels that were given through a server, and so taught its live layer, in time order. */
export function liveLabels(corpus: Row[]): TimedLabel[] {
  const given = corpus.flatMap((row) => {
    const { source, at = "" } = trainingLabel(row.history ?? []) ?? {};
    return (source === "moderator" || source === "site") && Date.parse(at) >= 0 ? { row, at: Date.parse(at) } : [];
  });
  return inOrder(given);
}

function scorerFor(file: CurrentModelFile, variants: readonly Variant[]): Scorer {
  const model = loadModel(file);
  const arms = variants.map((variant) => ({ name: variant, variant, weight: 1 }));
  return modelParts(validate(configSchema, { arms }), () => model);
}

function learn(scorer: Scorer, sums: LessonSums, { row, at }: TimedLabel): void {
  const { postKey: subject, writer, post } = storedPost(row);
  const given = { id: 0, at, subject, writer, post, label: row.label as Label, via: "direct", whole: 0 } as const;
  if (row.settledAt === undefined) sums.add(lessonFor(scorer, sums, given));
  else sums.add({ marks: [], ...stepsFor(scorer, sums, post, given, SETTLED_MARGIN) });
}

/**
 * With what the live layer makes of the labels and settled posts among `rows`, so that a server has only later labels to learn.
 * The `starter` posts are spread among those. Without them, a host whose English posts are all spam would learn to block English.
 */
export function withLiveLayer(file: CurrentModelFile, rows: OwnRow[], starter: Row[] = []): CurrentModelFile {
  const labels = liveLabels(rows).slice(-MAX_RELEARNT);
  const settled = inOrder(rows.flatMap((row) => (row.settledAt === undefined ? [] : { row, at: row.settledAt })));
  if (labels.length + settled.length === 0) return file;
  const [scorer, sums] = [scorerFor(file, VARIANTS), new LessonSums()];
  const own = inOrder([...labels, ...settled.slice(-MAX_SETTLED_STEPS)]);
  const others = shuffle([...starter], seededRandom(1)).map((row, i, { length }) => {
    const { at } = own[Math.floor(((i + 1) / length) * (own.length - 1))];
    return { row: { ...row, settledAt: at }, at };
  });
  for (const label of inOrder([...own, ...others])) learn(scorer, sums, label);
  const learnt = byVariant((variant) => {
    const { weights, steps } = sums.of(scorer.experiment.arms.find((arm) => arm.variant === variant) as Arm);
    return { weights: encode(quantise(weights ?? new Float32Array(LIVE_BUCKETS))), steps };
  });
  return withId({ ...file, live: { through: labels.at(-1)?.at ?? 0, ...learnt } });
}

/**
 * The verdicts that a model would have given, learning from each label when that was really given. A post that it alone
 * holds would have been labelled too, when the moderator next looked in. Both lists are in time order.
 */
export function rehearse(
  file: CurrentModelFile,
  variant: Variant,
  labels: TimedLabel[] | undefined,
  posts: ServedPost[],
): Verdict[] {
  const scorer = scorerFor(file, [variant]);
  const [arm] = scorer.experiment.arms;
  const sums = new LessonSums();
  const guidance = { ruleSet: new RuleSet([]), live: labels && sums, missing: [] };
  const held: Row[] = [];
  let learnt = 0;
  return posts.map((served) => {
    const { post, at } = served;
    for (; labels?.[learnt] && labels[learnt].at < Date.parse(at); learnt++) {
      for (const row of held.splice(0)) learn(scorer, sums, { row, at: Infinity });
      learn(scorer, sums, labels[learnt]);
    }
    const { verdict } = scorer.workspaces.lend((workspace) => new RuledScores(post, guidance, workspace).result(arm));
    const label = settledAs(served);
    if (verdict === "review" && label) held.push({ ...post, label });
    return verdict;
  });
}
