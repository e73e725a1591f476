import { sigmoid } from "../../shared/base/logistic.ts";

/**
 * The dual variable that is best for one row while all others stay fixed, given its present `dual`,
 * its `margin` y(w·x + b), its `curvature` Q = x·x + 1 and its `cost` C.
 */
export type Loss = (dual: number, margin: number, curvature: number, cost: number) => number;

/** max(0, 1 − m): Hsieh, Chang, Lin, Keerthi and Sundararajan 2008, with 0 ≤ a ≤ C. */
const hinge: Loss = (dual, margin, curvature, cost) => Math.min(cost, Math.max(0, dual + (1 - margin) / curvature));

/** max(0, 1 − m)²: the same paper, with 1 / 2C added to the diagonal and no upper bound. */
const squaredHinge: Loss = (dual, margin, curvature, cost) =>
  Math.max(0, dual + (1 - margin - dual / (2 * cost)) / (curvature + 1 / (2 * cost)));

/**
 * ln(1 + e^−m): Yu, Huang and Lin 2011. With a = Cσ(t), solves Q(Cσ(t) − dual) + m + t = 0, which
 * rises with t, by Newton's method kept inside a bracket.
 */
const logistic: Loss = (dual, margin, curvature, cost) => {
  let low = -margin - curvature * (cost - dual);
  let high = -margin + curvature * dual;
  let t = -margin;
  for (let step = 0; step < 60; step++) {
    const p = sigmoid(t);
    const excess = curvature * (cost * p - dual) + margin + t;
    if (Math.abs(excess) < 1e-7) break;
    if (excess > 0) high = t;
    else low = t;
    const next = t - excess / (curvature * cost * p * (1 - p) + 1);
    t = next > low && next < high && (step < 10 || step % 2) ? next : (low + high) / 2;
  }
  return cost * sigmoid(t);
};

export const LOSSES = { hinge, "squared-hinge": squaredHinge, logistic } as const;
export type LossName = keyof typeof LOSSES;
