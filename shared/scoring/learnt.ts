import { liftOf } from "../live/step.ts";
import type { StepCounts } from "../model/schema.ts";
import type { ViewScores } from "./view-scores.ts";

/** What a host's labels add to one arm's score of one post. */
export interface Learnt {
  /** The live layer's. */
  weights?: Float32Array;
  steps?: StepCounts;
  /** Whether they may no longer block a post. */
  isBraked?: boolean;
  /** In log-odds, from labels on the writer's other posts. */
  writer: number;
}

export const NOTHING_LEARNT: Learnt = { writer: 0 };

/** In log-odds: this much from labels makes up for an unfamiliar post, or for a starter model. */
export const BACKING = 3;

/** In log-odds: the part of u·z that is for the post's pitch. */
export const blameOf = ({ liveVector: z }: ViewScores, { weights }: Learnt): number =>
  weights ? z.dot(weights, z.pitch.terms.length) : 0;

/** In log-odds. */
export function liveTerm(scores: ViewScores, learnt: Learnt): number {
  if (!learnt.weights) return 0;
  const { liveVector: z } = scores;
  const sum = z.dot(learnt.weights);
  if (sum <= 0 || !z.pitch.isWords) return liftOf(sum, undefined, learnt.steps);
  const blame = blameOf(scores, learnt);
  // A label on the writer has its own term, and must not count twice.
  const ofWriter = learnt.writer > 0 ? z.dot(learnt.weights, z.pitch.manner.length + z.pitch.terms.length) - blame : 0;
  return liftOf(sum - Math.max(0, Math.min(ofWriter, learnt.writer)), blame, learnt.steps);
}
