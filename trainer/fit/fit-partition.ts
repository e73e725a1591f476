// One partition's two linear models: C by cross-validation, out-of-fold margins, then a fit on all rows.

import { partitionNamed } from "../../shared/features/partitions/index.ts";
import { type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant, VARIANTS } from "../../shared/model/variant.ts";
import type { Task } from "../base/pool.ts";
import type { Advance } from "../base/progress.ts";
import { seededRandom } from "../base/random.ts";
import { LOSSES } from "../linear/losses.ts";
import { type LinearProblem, type Solution, solve, TOLERANCES } from "../linear/solve.ts";
import { calibrateSum } from "../linear/stacking-weights.ts";
import type { PackedLists } from "../prepare/packed-lists.ts";
import type { PortableSpace, Targets } from "../prepare/prepare.ts";
import { featureSpaceOf } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import type { LinearModel } from "./fold-matrix.ts";
import { FoldMatrix, NO_FOLD } from "./fold-matrix.ts";
import { loadWithin } from "./thinning.ts";

export interface PartitionJob {
  name: string;
  space: PortableSpace;
  symbols: PackedLists[];
  targets: Targets;
  settings: TrainSettings;
  capacity?: number;
}

export interface LinearFit {
  cost: number;
  bias: number;
  weights: QuantisedTable;
  /** Each labelled example's w·x + b, from the model that did not see its fold. */
  margins: Float32Array;
  /** Those models, for the first few folds. */
  folds: FoldFit[];
}

interface FoldFit {
  bias: number;
  weights: QuantisedTable;
}

/** For each variant, the fits that are still in the running. */
export interface PartitionFit extends Record<Variant, LinearFit[]> {
  name: string;
  scales: QuantisedTable;
  foldScales: QuantisedTable[];
}

const COSTS: Record<Variant, number[]> = { psvm: [0.25, 1, 4], plr: [0.25, 2, 16, 128] };
/** Costs are compared on as many folds as it takes to hold out this many examples. */
const SEARCH_EXAMPLES = 1500;

/** The folds' own models are kept until they have held out this many examples of the smaller class. */
const KEPT_EXAMPLES = 600;

/** Bounds one partition's time and memory, in entries of 4 bytes. */
const CAPACITY = 32_000_000;

interface Candidate {
  cost: number;
  margins: Float32Array;
  folds: FoldFit[];
  duals?: Float64Array;
}

export const partitionTask: Task<PartitionJob, PartitionFit> = { name: "partition", run: fitPartition };

export function fitPartition(
  { name, space, symbols, targets, settings, capacity = CAPACITY }: PartitionJob,
  advance: Advance,
): PartitionFit {
  const { labels, folds } = targets;
  const random = seededRandom(settings.seed);
  const foldMatrix = new FoldMatrix(
    partitionNamed(name),
    featureSpaceOf(space),
    symbols,
    targets,
    settings.folds,
    capacity,
  );
  loadWithin(foldMatrix, capacity, random);
  const loaded = new Set(foldMatrix.loaded);
  const solveFor = (problem: LinearProblem, variant: Variant, cost: number, start?: Float64Array): Solution => {
    const loss = variant === "psvm" ? settings.svmLoss : "logistic";
    return solve(problem, { loss: LOSSES[loss], cost, start, random, tolerance: TOLERANCES[loss] });
  };
  const candidates = byVariant((variant): Candidate[] =>
    COSTS[variant].map((cost) => ({ cost, margins: new Float32Array(labels.length), folds: [] })),
  );
  // PLR has no α to weigh its partitions by, so its costs are chosen together, once all are fitted.
  const choosesAlone: readonly Variant[] = settings.combination === "printed" ? VARIANTS : ["psvm"];

  const foldScales: QuantisedTable[] = [];
  const scaled = (weights: Float32Array, gain: number): QuantisedTable => {
    const { max, codes } = quantise(weights);
    return { max: max * gain, codes };
  };

  for (let fold = 0; fold < settings.folds; fold++) {
    const problem = foldMatrix.without(fold);
    const isKept = [1, -1].some(
      (y) => labels.filter((label, i) => label === y && folds[i] < fold).length < KEPT_EXAMPLES,
    );
    if (isKept) foldScales.push(problem.table);
    const models = VARIANTS.flatMap((variant) => {
      let start: Float64Array | undefined;
      return candidates[variant].map((candidate): Candidate & LinearModel => {
        const { bias, duals } = solveFor(problem, variant, candidate.cost, candidate.duals ?? start);
        candidate.duals = start = duals;
        foldMatrix.loaded.forEach((example, row) => {
          if (folds[example] === fold)
            candidate.margins[example] = problem.factors[row] * problem.matrix.dot(row) + bias;
        });
        const weights = problem.matrix.weights();
        if (isKept) candidate.folds.push({ bias, weights: scaled(weights, problem.gain) });
        return { ...candidate, bias, weights };
      });
    });
    for (let example = 0; example < labels.length; example++) {
      if (folds[example] !== fold || loaded.has(example)) continue;
      for (const [i, margin] of foldMatrix.marginsOf(example, problem, models).entries())
        models[i].margins[example] = margin;
    }
    const heldOut = targets.sampleWeights.map((weight, example) => (folds[example] <= fold ? weight : 0));
    if (fold === settings.folds - 1 || heldOut.reduce((sum, weight) => sum + weight, 0) >= SEARCH_EXAMPLES) {
      for (const variant of choosesAlone) candidates[variant] = [bestOf(candidates[variant], labels, heldOut)];
    }
    advance(1);
  }

  const problem = foldMatrix.without(NO_FOLD);
  const fits = byVariant((variant) =>
    candidates[variant].map(({ duals, ...candidate }): LinearFit => {
      const { bias } = solveFor(problem, variant, candidate.cost, duals);
      return { ...candidate, bias, weights: scaled(problem.matrix.weights(), problem.gain) };
    }),
  );
  advance(1);
  return { name, scales: problem.table, foldScales, ...fits };
}

/** By log-loss after a sigmoid is fitted to the margins, since that is how they will be used. */
function bestOf(candidates: Candidate[], labels: Int8Array, sampleWeights: Float32Array): Candidate {
  if (candidates.length === 1) return candidates[0];
  const losses = candidates.map(({ margins }) => calibrateSum({ margins: [margins], labels, sampleWeights }).loss);
  return candidates[losses.indexOf(Math.min(...losses))];
}
