import type { ViewScores } from "./view-scores.ts";

/** What a host's labels add to one arm's score of one post. */
export interface Learnt {
  /** The live layer's. */
  weights?: Float32Array;
  /** How much of what they add towards spam is ignored. */
  deadZone?: number;
  /** In log-odds, from labels on the writer's other posts. */
  writer: number;
}

export const NOTHING_LEARNT: Learnt = { writer: 0 };

/** In log-odds. */
export function liveTerm(scores: ViewScores, { weights, deadZone = 0 }: Learnt): number {
  const sum = weights ? scores.liveVector.dot(weights) : 0;
  return sum > 0 ? Math.max(0, sum - deadZone) : sum;
}
