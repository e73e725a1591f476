// The server's filter with no server: a model and a live layer, by the server's own code.
import type { Arm } from "../../edge/arms/assignment.ts";
import type { Scorer } from "../../edge/moderation/live/lesson.ts";
import { lessonFor, stepsFor } from "../../edge/moderation/live/lesson.ts";
import { LessonSums } from "../../edge/moderation/live/sums.ts";
import { modelParts } from "../../edge/moderation/moderation.ts";
import { RuleSet } from "../../edge/moderation/rule-set.ts";
import { RuledScores } from "../../edge/moderation/ruled-scores.ts";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { validate } from "../../shared/base/validate.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { trainingLabel } from "../../shared/post/history.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Reason, Result } from "../../shared/scoring/result.ts";

export interface TimedLabel {
  row: Row;
  at: number;
  /** Only for weak evidence, which is not remembered as a label is: the log-odds that its step aims at. */
  margin?: number;
}

export const inOrder = (labels: TimedLabel[]): TimedLabel[] => labels.sort((a, b) => a.at - b.at);

/** The labels that were given through a server, and so taught its live layer, in time order. */
export function liveLabels(corpus: Row[]): TimedLabel[] {
  const given = corpus.flatMap((row) => {
    const { source, at = "" } = trainingLabel(row.history ?? []) ?? {};
    return (source === "moderator" || source === "site") && Date.parse(at) >= 0 ? { row, at: Date.parse(at) } : [];
  });
  return inOrder(given);
}

const NO_RULES = new RuleSet([]);

export class OfflineFilter {
  private readonly scorer: Scorer;
  private readonly sums = new LessonSums();

  constructor(model: Model, variants: readonly Variant[]) {
    const arms = variants.map((variant) => ({ name: variant, variant, weight: 1 }));
    this.scorer = modelParts(validate(configSchema, { arms }), () => model);
  }

  /** Gives the steps that it took. */
  learn({ row, at, margin }: TimedLabel): { variant: Variant; size: number; promotes?: boolean }[] {
    const { scorer, sums } = this;
    const { postKey: subject, writer, post } = storedPost(row);
    const given = { id: 0, at, subject, writer, post, label: row.label as Label, via: "direct", whole: 0 } as const;
    const lesson =
      margin === undefined
        ? lessonFor(scorer, sums, given)
        : { marks: [], ...stepsFor(scorer, sums, post, given, margin) };
    sums.add(lesson);
    return scorer.experiment.arms.flatMap(({ table, variant }) =>
      lesson.steps.flatMap((step) => (step.table === table ? { ...step, variant } : [])),
    );
  }

  /** By the first variant. Its writer has the standing that is given among the `reasons` that it was served with. */
  result(post: Post, reasons: Reason[] = [], liveLearning = true): Result {
    const { experiment, workspaces } = this.scorer;
    const guidance = { ruleSet: NO_RULES, live: liveLearning ? this.sums : undefined, missing: [] };
    const standing = reasons.find((reason) => reason.code === "writer")?.standing;
    return workspaces.lend((workspace) =>
      new RuledScores(post, guidance, workspace, standing).result(experiment.arms[0]),
    );
  }

  tableOf(variant: Variant): ReturnType<LessonSums["of"]> {
    return this.sums.of(this.scorer.experiment.arms.find((arm) => arm.variant === variant) as Arm);
  }
}
