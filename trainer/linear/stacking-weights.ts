// Fits log-odds = constant + Σ αⱼ mⱼ with αⱼ ≥ 0, by logistic loss plus λ/2 · Σ (αⱼ − centre)².
// The targets are Platt's, (N₊ + 1)/(N₊ + 2) and 1/(N₋ + 2), so that separable margins give a finite α.
// Newton's method with backtracking; each step solves its bounded quadratic model by coordinate descent.
import { sigmoid, softplus } from "../../shared/base/logistic.ts";
import { range } from "../base/arrays.ts";

export interface StackingData {
  margins: ArrayLike<number>[];
  labels: Int8Array;
  sampleWeights: Float32Array;
}

export interface StackingOptions {
  lambda: number;
  centre: number;
  /** Holds the constant at this value. */
  constant?: number;
}

export interface Stacking {
  alphas: number[];
  constant: number;
}

export function stackedLogOdds({ alphas, constant }: Stacking, margins: ArrayLike<number>[], row: number): number {
  let sum = constant;
  for (let j = 0; j < alphas.length; j++) sum += alphas[j] * margins[j][row];
  return sum;
}

export function fitStacking(
  { margins, labels, sampleWeights }: StackingData,
  { lambda, centre, constant }: StackingOptions,
): Stacking & { loss: number } {
  const rows = range(labels.length).filter((row) => sampleWeights[row] > 0);
  const total = (label: number): number =>
    rows.reduce((sum, row) => sum + (labels[row] === label ? sampleWeights[row] : 0), 0);
  const spamTarget = (total(1) + 1) / (total(1) + 2);
  const hamTarget = 1 / (total(-1) + 2);
  const k = margins.length;
  const size = constant === undefined ? k + 1 : k;
  const stackingOf = (point: number[]): Stacking => ({ alphas: point.slice(0, k), constant: constant ?? point[k] });
  const objective = (point: number[]): number => {
    const stacking = stackingOf(point);
    let sum = stacking.alphas.reduce((penalty, alpha) => penalty + (lambda / 2) * (alpha - centre) ** 2, 0);
    for (const row of rows) {
      const logOdds = stackedLogOdds(stacking, margins, row);
      sum += sampleWeights[row] * (softplus(logOdds) - (labels[row] > 0 ? spamTarget : hamTarget) * logOdds);
    }
    return sum;
  };

  let point: number[] = Array(size).fill(0);
  let loss = objective(point);
  const x = new Float64Array(k + 1).fill(1);
  for (let iteration = 0; iteration < 100; iteration++) {
    const stacking = stackingOf(point);
    const gradient = point.map((value, j) => (j < k ? lambda * (value - centre) : 0));
    const hessian = point.map((_, j) =>
      Float64Array.from(point, (_, l) => (j === l ? (j < k ? lambda : 0) + 1e-9 : 0)),
    );
    for (const row of rows) {
      const p = sigmoid(stackedLogOdds(stacking, margins, row));
      const slope = sampleWeights[row] * (p - (labels[row] > 0 ? spamTarget : hamTarget));
      const bend = sampleWeights[row] * p * (1 - p);
      for (let j = 0; j < k; j++) x[j] = margins[j][row];
      for (let j = 0; j < size; j++) {
        gradient[j] += slope * x[j];
        for (let l = 0; l < size; l++) hessian[j][l] += bend * x[j] * x[l];
      }
    }
    const step = boundedNewtonStep(
      gradient,
      hessian,
      point.map((value, j) => (j < k ? -value : -Infinity)),
    );
    let next = point;
    let nextLoss = Infinity;
    for (let length = 1; !(nextLoss <= loss) && length > 1e-9; length /= 2) {
      next = point.map((value, j) => value + length * step[j]);
      nextLoss = objective(next);
    }
    if (!(nextLoss <= loss)) break;
    const gain = loss - nextLoss;
    [point, loss] = [next, nextLoss];
    if (gain < 1e-7) break;
  }
  return { ...stackingOf(point), loss };
}

/** One slope for all the margins, and a constant. */
export function calibrateSum({ margins, labels, sampleWeights }: StackingData): Stacking & { loss: number } {
  const sums = new Float64Array(labels.length);
  for (const margin of margins) for (let row = 0; row < sums.length; row++) sums[row] += margin[row];
  const { alphas, constant, loss } = fitStacking({ margins: [sums], labels, sampleWeights }, { lambda: 0, centre: 0 });
  return { alphas: margins.map(() => alphas[0]), constant, loss };
}

function boundedNewtonStep(gradient: number[], hessian: Float64Array[], least: number[]): number[] {
  const step = gradient.map(() => 0);
  for (let pass = 0, moved = Infinity; pass < 2000 && moved > 1e-9; pass++) {
    moved = 0;
    for (let j = 0; j < step.length; j++) {
      let slope = gradient[j];
      for (let l = 0; l < step.length; l++) slope += hessian[j][l] * step[l];
      const next = Math.max(least[j], step[j] - slope / hessian[j][j]);
      moved += Math.abs(next - step[j]);
      step[j] = next;
    }
  }
  return step;
}
