import type { ViewScores } from "./view-scores.ts";

/** What a host's labels add to one arm's score of one post. */
export interface Learnt {
  /** The live layer's. */
  weights?: Float32Array;
  /** How much of what they add towards spam is ignored. */
  deadZone?: number;
  /** Whether they may no longer block a post. */
  isBraked?: boolean;
  /** In log-odds, from labels on the writer's other posts. */
  writer: number;
}

export const NOTHING_LEARNT: Learnt = { writer: 0 };

/** In log-odds: this much from labels makes up for an unfamiliar post, or for a starter model. */
export const BACKING = 3;

export const pastDeadZone = (sum: number, { deadZone = 0 }: Learnt): number =>
  sum > 0 ? Math.max(0, sum - deadZone) : sum;

/** In log-odds. */
export function liveTerm(scores: ViewScores, learnt: Learnt): number {
  return learnt.weights ? pastDeadZone(scores.liveVector.dot(learnt.weights), learnt) : 0;
}
