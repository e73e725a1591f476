// One partition's two linear models: C by cross-validation, out-of-fold margins, then a fit on all rows.
import type { FeatureSpace } from "../shared/features.ts";
import { quantise } from "../shared/model/quantise.ts";
import { partitionNamed } from "../shared/partitions/index.ts";
import { byVariant, VARIANTS, type Variant } from "../shared/result.ts";
import { Vocabulary } from "../shared/vocabulary.ts";
import { Design, type Fold, NO_FOLD, type Targets } from "./design.ts";
import { fitBlend } from "./linear/blend.ts";
import { LOSSES } from "./linear/losses.ts";
import { dot } from "./linear/matrix.ts";
import { type Solution, solve } from "./linear/solve.ts";
import type { PackedLists } from "./packed-lists.ts";
import type { Advance } from "./progress.ts";
import { seededRandom } from "./random.ts";
import { X } from "./scaling.ts";
import type { TrainSettings } from "./settings.ts";

export interface PartitionJob {
  name: string;
  /** A class does not survive the trip to another thread, so the vocabulary goes as its words. */
  space: Omit<FeatureSpace, "vocabulary"> & { words: readonly string[] };
  symbols: PackedLists[];
  targets: Targets;
  settings: TrainSettings;
}

export interface QuantisedTable {
  max: number;
  codes: Int8Array;
}

export interface LinearFit {
  cost: number;
  bias: number;
  weights: QuantisedTable;
  /** Each labelled example's w·x + b, from the model that did not see its fold. */
  margins: Float32Array;
}

export interface PartitionFit extends Record<Variant, LinearFit> {
  name: string;
  scales: QuantisedTable;
}

const COSTS: Record<Variant, number[]> = { psvm: X.svmC ?? [0.25, 1, 4], plr: X.lrC ?? [4, 16, 64] };
const TOLERANCE: Record<Variant, number> = { psvm: X.tolS ?? 0.1, plr: X.tolL ?? 0.3 };
/** Costs are compared on as many folds as it takes to hold out this many examples. */
const SEARCH_EXAMPLES = 1500;

interface Candidate {
  cost: number;
  margins: Float32Array;
  duals?: Float64Array;
}

export function fitPartition(
  { name, space, symbols, targets, settings }: PartitionJob,
  advance: Advance,
): PartitionFit {
  const design = new Design(
    partitionNamed(name),
    { ...space, vocabulary: new Vocabulary(space.words) },
    symbols,
    targets,
  );
  const { labels, folds } = targets;
  const random = seededRandom(settings.seed);
  const fit = (problem: Fold, variant: Variant, cost: number, start?: Float64Array): Solution => {
    const loss = LOSSES[variant === "psvm" ? settings.svmLoss : "logistic"];
    return solve(problem, { loss, cost, start, random, tolerance: TOLERANCE[variant] });
  };
  const candidates = byVariant((variant): Candidate[] =>
    COSTS[variant].map((cost) => ({ cost, margins: new Float32Array(labels.length) })),
  );

  for (let fold = 0; fold < settings.folds; fold++) {
    const problem = design.without(fold);
    const heldOut = targets.shares.map((share, row) => (folds[row] <= fold ? share : 0));
    const canChoose = fold === settings.folds - 1 || heldOut.reduce((sum, share) => sum + share, 0) >= SEARCH_EXAMPLES;
    for (const variant of VARIANTS) {
      let start: Float64Array | undefined;
      for (const candidate of candidates[variant]) {
        const { weights, bias, duals } = fit(problem, variant, candidate.cost, candidate.duals ?? start);
        candidate.duals = start = duals;
        for (let row = 0; row < labels.length; row++) {
          if (folds[row] === fold) candidate.margins[row] = dot(problem.matrix, row, weights) + bias;
        }
      }
      if (canChoose) candidates[variant] = [bestOf(candidates[variant], labels, heldOut)];
    }
    advance(1);
  }

  const problem = design.without(NO_FOLD);
  const fits = byVariant((variant): LinearFit => {
    const [{ cost, margins, duals }] = candidates[variant];
    const { weights, bias } = fit(problem, variant, cost, duals);
    return { cost, bias, margins, weights: quantise(weights.map((weight) => weight * problem.gain)) };
  });
  advance(1);
  return { name, scales: problem.scales, ...fits };
}

/** By log-loss after a sigmoid is fitted to the margins, since that is how they will be used. */
function bestOf(candidates: Candidate[], labels: Int8Array, shares: Float32Array): Candidate {
  if (candidates.length === 1) return candidates[0];
  const losses = candidates.map(
    ({ margins }) => fitBlend({ margins: [margins], labels, shares }, { lambda: 0, centre: 0 }).loss,
  );
  return candidates[losses.indexOf(Math.min(...losses))];
}
