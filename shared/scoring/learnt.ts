import type { SignalSums } from "../live/signal-table.ts";
import { liftOf } from "../live/step.ts";
import type { StepCounts } from "../model/schema.ts";
import type { Standing } from "./standing/term.ts";
import type { ViewScores } from "./view-scores.ts";

/** What a host's labels, and the writer's earlier posts, add to one arm's score of one post. */
export interface Learnt {
  /** The live layer's. */
  weights?: Float32Array;
  steps?: StepCounts;
  /** Whether they may no longer block a post. */
  isBraked?: boolean;
  signals?: SignalSums;
  standing?: Standing;
}

export const NOTHING_LEARNT: Learnt = {};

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
  return liftOf(sum, sum > 0 && z.pitch.isWords ? blameOf(scores, learnt) : undefined, learnt.steps);
}
