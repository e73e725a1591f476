// The Neyman–Pearson threshold of Tong, Feng and Li 2018: of n held-out ham scores in order, the
// smallest rank k with P(Binomial(n, 1 − rate) ≥ k) ≤ δ. Scores above it block at most `rate` of
// ham, with confidence 1 − δ. For 0.1% that would be one of the few highest scores, which are mostly those of wrong
// labels. So by default the bound is 1%, and the threshold also has ten times the odds of the ham's 99th percentile.
import { logit } from "../../shared/base/logistic.ts";
import type { Thresholds } from "../../shared/scoring/verdict.ts";

const DELTA = 0.05;
const ALLOW_BELOW = 0.1;
const SPAM_FROM = 0.9;
const USUAL_BOUND = 0.01;
const USUAL_AIM = 0.001;

/** Counted from 1. Undefined when even the highest score does not give the confidence. */
export function thresholdRank(n: number, rate: number): number | undefined {
  let logProbability = n * Math.log1p(-rate);
  let tail = 0;
  for (let k = n; k >= 1; k--) {
    tail += Math.exp(logProbability);
    if (tail > DELTA) return k === n ? undefined : k + 1;
    logProbability += Math.log(k / (n - k + 1)) + Math.log(rate / (1 - rate));
  }
  return 1;
}

const MIN_OWN_HAM = 20;
const OWN_HAM_HELD = 0.05;

/**
 * For a model whose spam is invented and whose ham is partly the host's. Real spam is like neither, and scores
 * between them, so only what scores as low as nearly all of the host's own ham is allowed.
 */
export function allowBelowForOwnHam(ownLogOdds: number[]): number {
  if (ownLogOdds.length < MIN_OWN_HAM) return logit(ALLOW_BELOW);
  const sorted = ownLogOdds.toSorted((a, b) => a - b);
  return Math.min(logit(ALLOW_BELOW), sorted[Math.floor((1 - OWN_HAM_HELD) * sorted.length)]);
}

export function fitThresholds(
  hamLogOdds: number[],
  bound?: number,
): { thresholds: Thresholds; falsePositiveBound: number } {
  const sorted = hamLogOdds.toSorted((a, b) => a - b);
  const rate = bound ?? USUAL_BOUND;
  const rank = thresholdRank(sorted.length, rate);
  const aimed = bound ? -Infinity : sorted[Math.floor((1 - rate) * (sorted.length - 1))] + Math.log(rate / USUAL_AIM);
  return {
    thresholds: {
      allowBelow: logit(ALLOW_BELOW),
      spamAbove: Math.max(logit(SPAM_FROM), sorted[(rank ?? sorted.length) - 1], aimed),
    },
    falsePositiveBound: rank === undefined ? 1 - DELTA ** (1 / sorted.length) : rate,
  };
}
