// What the labels on one subject teach.

import { marginFor, packVector } from "../../../shared/live/step.ts";
import { wasTrainedOn } from "../../../shared/model/trained-on.ts";
import { isUnconfirmed } from "../../../shared/post/history.ts";
import type { Label, Post } from "../../../shared/post/post.ts";
import { textKey } from "../../../shared/post/same-post.ts";
import { kindOfWriterHash } from "../../../shared/post/writer.ts";
import { PostScores } from "../../../shared/scoring/post-scores.ts";
import { ParsedPost } from "../../../shared/text/parsed-post.ts";
import type { SparseVector } from "../../../shared/wasm/kernel-vector.ts";
import type { Lesson, RevisedLesson, StaleSubject } from "../../store/lessons.ts";
import { teachingLabel } from "../history.ts";
import type { Learner } from "./learner.ts";
import { markBase, markOf } from "./marks.ts";
import { EVERYONE, isRemembered, learntBy, postMarkBase, sploggerMarkBase, stepsTaken } from "./recall.ts";

/** Of one writer's labels of a class, only this many move weights, so that a flood cannot move everyone's score far. */
const MAX_STEPS_PER_WRITER = 4;

type Teaching = StaleSubject["labels"][number];

const isWriter = (subject: string): boolean => subject.includes(":");
const marksOnly = (...marks: number[]): Lesson => ({ marks, steps: [], vectors: [] });

/** The post that working out the lesson would have to score. The copy must not include the subject's own lesson. */
export function postToScore({ live }: Learner, { subject, labels }: StaleSubject): Post | undefined {
  const given = teachingLabel(labels);
  if (!given || isWriter(subject) || isUnconfirmed(given)) return undefined;
  const steps = live.count(markOf(markBase(given.writer), "moved weights", given.label));
  return steps < MAX_STEPS_PER_WRITER ? given.post : undefined;
}

/** Each arm takes its own step from the same label. None is taken for a post that its model trained on and has right. */
function stepsFor(
  { experiment, live, workspaces }: Learner,
  post: Post,
  label: Label,
  key: string,
): Omit<Lesson, "marks"> {
  return workspaces.lend((workspace) => {
    const parsed = new ParsedPost(post, workspace);
    const scores = new Map(experiment.models.map((model) => [model, new PostScores(model, parsed, workspace)]));
    const vectors: SparseVector[] = [];
    const steps = experiment.arms.map((arm) => {
      const { model, variant } = arm;
      const margin = marginFor(label, stepsTaken(live), model.file.variants[variant].thresholds.allowBelow);
      const { size, z, verdict } = (scores.get(model) as PostScores).stepFor(
        label,
        margin,
        variant,
        learntBy(arm, live, 0),
      );
      const isRight = verdict === (label === "spam" ? "spam" : "allow");
      if (size === 0 || (isRight && wasTrainedOn(model.trainedOn, key))) return { vector: 0, size: 0 };
      return { vector: vectors.includes(z) ? vectors.indexOf(z) : vectors.push(z) - 1, size };
    });
    return { steps: vectors.length > 0 ? steps : [], vectors: vectors.map(packVector) };
  });
}

function postLesson(learner: Learner, stale: StaleSubject, given: Teaching): Pick<RevisedLesson, "lesson" | "textKey"> {
  const { label, writer, post } = given;
  const postBase = postMarkBase(stale.subject, label, post);
  if (isUnconfirmed(given)) return { lesson: marksOnly(markOf(postBase, "unconfirmed", label)) };
  const marks = [markOf(postBase, "labelled", label)];
  if (isRemembered(kindOfWriterHash(writer), "labelled", label))
    marks.push(markOf(markBase(writer), "labelled", label));
  if (given.whole && label === "spam" && post?.authorId && kindOfWriterHash(writer) === "blog")
    marks.push(markOf(sploggerMarkBase(post.authorId), "judged whole", label));
  const key = post && textKey(post);
  if (!post || !key || !postToScore(learner, stale)) return { lesson: marksOnly(...marks), textKey: key };
  const { steps, vectors } = stepsFor(learner, post, label, key);
  if (steps.length > 0) marks.push(...[markBase(writer), EVERYONE].map((base) => markOf(base, "moved weights", label)));
  return { lesson: { marks, steps, vectors }, textKey: key };
}

/** The copy must not include the subject's own lesson. */
export function lessonFor(learner: Learner, stale: StaleSubject): RevisedLesson {
  const { subject, turn } = stale;
  const given = teachingLabel(stale.labels);
  if (!given) return { subject, turn };
  if (!isWriter(subject)) return { subject, turn, ...postLesson(learner, stale, given) };
  if (!isRemembered(kindOfWriterHash(subject), "judged whole", given.label)) return { subject, turn };
  return { subject, turn, lesson: marksOnly(markOf(markBase(subject), "judged whole", given.label)) };
}
