// One partition's two linear models: C by cross-validation, out-of-fold margins, then a fit on all rows.
import type { FeatureSpace } from "../../shared/features.ts";
import { type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import { partitionNamed } from "../../shared/partitions/index.ts";
import { byVariant, VARIANTS, type Variant } from "../../shared/result.ts";
import { Vocabulary } from "../../shared/vocabulary.ts";
import { calibrateSum } from "../linear/blend.ts";
import { LOSSES } from "../linear/losses.ts";
import { type Problem, type Solution, solve, TOLERANCES } from "../linear/solve.ts";
import type { Advance } from "../progress.ts";
import { seededRandom } from "../random.ts";
import { Design, type LinearModel, NO_FOLD, type Targets } from "./design.ts";
import type { PackedLists } from "./packed-lists.ts";
import type { TrainSettings } from "./settings.ts";
import { loadWithin } from "./thinning.ts";

export interface PartitionJob {
  name: string;
  /** A class does not survive the trip to another thread, so the vocabulary goes as its words. */
  space: Omit<FeatureSpace, "vocabulary"> & { words: readonly string[] };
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
}

/** For each variant, the fits that are still in the running. */
export interface PartitionFit extends Record<Variant, LinearFit[]> {
  name: string;
  scales: QuantisedTable;
}

const COSTS: Record<Variant, number[]> = { psvm: [0.25, 1, 4], plr: [0.25, 2, 16, 128] };
/** Costs are compared on as many folds as it takes to hold out this many examples. */
const SEARCH_EXAMPLES = 1500;

/** Bounds one partition's time and memory, in entries of 4 bytes. */
const CAPACITY = 32_000_000;

interface Candidate {
  cost: number;
  margins: Float32Array;
  duals?: Float64Array;
}

export function fitPartition(
  { name, space, symbols, targets, settings, capacity = CAPACITY }: PartitionJob,
  advance: Advance,
): PartitionFit {
  const { labels, folds } = targets;
  const random = seededRandom(settings.seed);
  const design = new Design(
    partitionNamed(name),
    { ...space, vocabulary: new Vocabulary(space.words) },
    symbols,
    targets,
    settings.folds,
    capacity,
  );
  loadWithin(design, capacity, random);
  const loaded = new Set(design.loaded);
  const solveFor = (problem: Problem, variant: Variant, cost: number, start?: Float64Array): Solution => {
    const loss = variant === "psvm" ? settings.svmLoss : "logistic";
    return solve(problem, { loss: LOSSES[loss], cost, start, random, tolerance: TOLERANCES[loss] });
  };
  const candidates = byVariant((variant): Candidate[] =>
    COSTS[variant].map((cost) => ({ cost, margins: new Float32Array(labels.length) })),
  );
  // PLR has no α to weigh its partitions by, so its costs are chosen together, once all are fitted.
  const choosesAlone: readonly Variant[] = settings.combination === "printed" ? VARIANTS : ["psvm"];

  for (let fold = 0; fold < settings.folds; fold++) {
    const problem = design.without(fold);
    const models = VARIANTS.flatMap((variant) => {
      let start: Float64Array | undefined;
      return candidates[variant].map((candidate): Candidate & LinearModel => {
        const { bias, duals } = solveFor(problem, variant, candidate.cost, candidate.duals ?? start);
        candidate.duals = start = duals;
        design.loaded.forEach((example, row) => {
          if (folds[example] === fold)
            candidate.margins[example] = problem.factors[row] * problem.matrix.dot(row) + bias;
        });
        return { ...candidate, bias, weights: problem.matrix.weights() };
      });
    });
    for (let example = 0; example < labels.length; example++) {
      if (folds[example] !== fold || loaded.has(example)) continue;
      for (const [i, margin] of design.marginsOf(example, problem, models).entries())
        models[i].margins[example] = margin;
    }
    const heldOut = targets.shares.map((share, example) => (folds[example] <= fold ? share : 0));
    if (fold === settings.folds - 1 || heldOut.reduce((sum, share) => sum + share, 0) >= SEARCH_EXAMPLES) {
      for (const variant of choosesAlone) candidates[variant] = [bestOf(candidates[variant], labels, heldOut)];
    }
    advance(1);
  }

  const problem = design.without(NO_FOLD);
  const fits = byVariant((variant) =>
    candidates[variant].map(({ cost, margins, duals }): LinearFit => {
      const { bias } = solveFor(problem, variant, cost, duals);
      return {
        cost,
        bias,
        margins,
        weights: quantise(problem.matrix.weights().map((weight) => weight * problem.gain)),
      };
    }),
  );
  advance(1);
  return { name, scales: problem.table, ...fits };
}

/** By log-loss after a sigmoid is fitted to the margins, since that is how they will be used. */
function bestOf(candidates: Candidate[], labels: Int8Array, shares: Float32Array): Candidate {
  if (candidates.length === 1) return candidates[0];
  const losses = candidates.map(({ margins }) => calibrateSum({ margins: [margins], labels, shares }).loss);
  return candidates[losses.indexOf(Math.min(...losses))];
}
