// What one label teaches, given the sum of the lessons before it.

import { readSignals } from "../../../shared/features/partitions/signals.ts";
import type { LiveVector } from "../../../shared/live/live-vector.ts";
import { marginFor, packVector } from "../../../shared/live/step.ts";
import type { Model } from "../../../shared/model/load.ts";
import { isUnconfirmed, teaches } from "../../../shared/post/history.ts";
import type { Post } from "../../../shared/post/post.ts";
import { kindOfWriterHash } from "../../../shared/post/writer.ts";
import { stepFor } from "../../../shared/scoring/label-step.ts";
import { PostScores } from "../../../shared/scoring/post-scores.ts";
import { ParsedPost } from "../../../shared/text/parsed-post.ts";
import type { WorkspacePool } from "../../../shared/wasm/workspace.ts";
import type { Experiment } from "../../arms/assignment.ts";
import type { Lesson, LessonLabel } from "../../store/records.ts";
import { tiesIn } from "../../store/search-terms.ts";
import { markBase, markOf, tieMarkBase } from "./marks.ts";
import { postMarkBase, sploggerMarkBase } from "./recall.ts";
import type { LessonSums } from "./sums.ts";

export interface Scorer {
  experiment: Experiment;
  workspaces: WorkspacePool;
}

/** Of one writer's labels of a class, only this many move weights, so that a flood cannot move everyone's score far. */
const MAX_STEPS_PER_WRITER = 4;

/** These models came with the lessons of all labels up to this time. */
export const learntThrough = (models: Model[]): number => Math.min(...models.map(({ live }) => live?.through ?? -1));

/** The post that working out the lesson would have to score. */
export function postToScore({ experiment }: Scorer, before: LessonSums, given: LessonLabel): Post | undefined {
  if (!teaches(given) || given.isRecent === 0 || given.at <= learntThrough(experiment.models)) return undefined;
  const steps = before.marks.count(markOf(markBase(given.writer), "moved weights", given.label));
  return steps < MAX_STEPS_PER_WRITER ? given.post : undefined;
}

/** Each arm takes its own step from the same label, to a margin of at most `most`. */
export function stepsFor(
  { experiment, workspaces }: Scorer,
  before: LessonSums,
  post: Post,
  { label, at }: Pick<LessonLabel, "label" | "at">,
  most = Infinity,
): Omit<Lesson, "marks"> {
  return workspaces.lend((workspace) => {
    const parsed = new ParsedPost(post, workspace);
    const scores = new Map(experiment.models.map((model) => [model, new PostScores(model, parsed, workspace)]));
    const vectors: LiveVector[] = [];
    const steps = [...new Map(experiment.arms.map((arm) => [arm.table, arm])).values()].flatMap(
      (arm): Lesson["steps"] => {
        const { model, variant, table } = arm;
        if (at <= learntThrough([model])) return [];
        const margin = marginFor(label, before.of(arm).steps, model.file.variants[variant].thresholds.allowBelow);
        const { size, z } = stepFor(
          scores.get(model) as PostScores,
          label,
          Math.min(margin, most),
          variant,
          before.of(arm),
        );
        // A signal is weighed against the labels that needed no step too.
        if (size === 0) return post.signals ? [{ table, size }] : [];
        const vector = vectors.includes(z) ? vectors.indexOf(z) : vectors.push(z) - 1;
        return [{ table, vector, size, promotes: !z.pitch.isWords }];
      },
    );
    const signals = steps.length > 0 && post.signals ? readSignals(post).flatMap(({ buckets }) => buckets) : undefined;
    return { steps, vectors: vectors.map(packVector), signals };
  });
}

/** What is remembered exactly of the post, its ties and its writer, whatever the model. */
function marksFor(given: LessonLabel): number[] {
  const { subject, label, writer, post } = given;
  const kind = kindOfWriterHash(writer);
  // Anyone can type a name, so it earns no trust.
  if (subject === writer)
    return kind === "name" && label === "ham" ? [] : [markOf(markBase(writer), "judged whole", label)];
  const postBase = postMarkBase(subject, label, post);
  if (isUnconfirmed(given)) return [markOf(postBase, "unconfirmed", label)];
  const marks = [markOf(postBase, "labelled", label)];
  if (teaches(given))
    marks.push(...tiesIn(given.terms ?? "").map((tie) => markOf(tieMarkBase(tie), "labelled", label)));
  if (given.whole && label === "spam" && post?.authorId && kind === "blog")
    marks.push(markOf(sploggerMarkBase(post.authorId), "judged whole", label));
  return marks;
}

export function lessonFor(scorer: Scorer, before: LessonSums, given: LessonLabel): Lesson {
  const { label, writer } = given;
  const post = postToScore(scorer, before, given);
  const moved = post ? stepsFor(scorer, before, post, given) : { steps: [], vectors: [] };
  const counts = moved.steps.length > 0 ? [markOf(markBase(writer), "moved weights", label)] : [];
  return { marks: [...marksFor(given), ...counts], ...moved };
}
