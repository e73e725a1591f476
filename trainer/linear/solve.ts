// min ½(‖w‖² + b²) + Σᵢ Cᵢ · loss(yᵢ(w·xᵢ + b)), by dual coordinate descent, where w = Σ aᵢyᵢxᵢ.
// A row that a step hardly moves is set aside until the rest have settled; then all are checked again.
import type { Random } from "../base/random.ts";
import { shuffle } from "../base/random.ts";
import type { Loss, LossName } from "./losses.ts";
import type { Matrix } from "./matrix.ts";

export interface LinearProblem {
  matrix: Matrix;
  /** What each row of the matrix is multiplied by. */
  factors: Float64Array;
  /** Each row's x·x, its factor included. */
  squares: Float64Array;
  /** 1 or -1. */
  labels: Int8Array;
  /** A row's share of the cost. Rows at 0 take no part. */
  sampleWeights: Float32Array;
}

/** The weights are left in the matrix. */
export interface Solution {
  bias: number;
  duals: Float64Array;
}

export interface SolverOptions {
  loss: Loss;
  cost: number;
  /** Stops when no step changes its own row's margin by more than this. */
  tolerance: number;
  random: Random;
  /** Duals of a similar problem to start from. */
  start?: Float64Array;
  /** Bounds the work, in passes over all rows. */
  maxPasses?: number;
}

/** Logistic margins span about three times the range of an SVM's. */
export const TOLERANCES: Record<LossName, number> = { hinge: 0.1, "squared-hinge": 0.1, logistic: 0.3 };

/** Only a few dense, weak features at a high cost reach this. */
const MAX_PASSES = 40;
/** As shares of the tolerance: a smaller step is not taken, or sets its row aside. */
const NEGLIGIBLE = 0.02;
const SETTLED = 0.2;

export function solve(
  { matrix, factors, squares, labels, sampleWeights }: LinearProblem,
  { loss, cost, tolerance, random, start, maxPasses = MAX_PASSES }: SolverOptions,
): Solution {
  matrix.clearWeights();
  const duals = new Float64Array(labels.length);
  const rows = Int32Array.from(sampleWeights.keys()).filter((row) => sampleWeights[row] > 0);
  let bias = 0;
  const move = (row: number, by: number): void => {
    duals[row] += by;
    bias += by * labels[row];
    matrix.add(row, by * labels[row] * factors[row]);
  };
  if (start) for (const row of rows) if (start[row] > 0) move(row, start[row]);

  let active = rows.length;
  for (let budget = maxPasses * rows.length; budget > 0; ) {
    const checksAll = active === rows.length;
    budget -= active;
    shuffle(rows, random, active);
    let largest = 0;
    for (let i = 0; i < active; i++) {
      const row = rows[i];
      const curvature = squares[row] + 1;
      const margin = labels[row] * (factors[row] * matrix.dot(row) + bias);
      const step = loss(duals[row], margin, curvature, cost * sampleWeights[row]) - duals[row];
      const change = Math.abs(step) * curvature;
      largest = Math.max(largest, change);
      if (change > NEGLIGIBLE * tolerance) move(row, step);
      if (change < SETTLED * tolerance && duals[row] * curvature < tolerance) {
        rows[i--] = rows[--active];
        rows[active] = row;
      }
    }
    if (largest > tolerance) continue;
    if (checksAll) break;
    active = rows.length;
  }
  return { bias, duals };
}
