// When a partition's vectors are too many, it learns from a sample that favours hard examples.
// Each is kept with probability p and weighted 1 / p, so the objective stays the same in expectation.
import { sigmoid } from "../../shared/base/logistic.ts";
import type { Random } from "../base/random.ts";
import { LOSSES } from "../linear/losses.ts";
import { solve } from "../linear/solve.ts";
import type { FoldMatrix } from "./fold-matrix.ts";
import { NO_FOLD } from "./fold-matrix.ts";

/** Even the easiest example has this much of a borderline one's chance. */
const LEAST_INTEREST = 0.02;
/** Of the capacity, for the pilot fit that finds the hard examples. */
const PILOT_SHARE = 0.5;

/** A row costs the solvers as much time as this many entries. */
const ROW_COST = 700;

/** Weights for a sample of at most `capacity` entries, drawn in proportion to `interest`. */
function sample(
  { targets, sizes }: FoldMatrix,
  interest: Float32Array,
  capacity: number,
  random: Random,
): Float32Array {
  const draws = interest.map(random);
  const weightsAt = (rate: number): Float32Array =>
    targets.sampleWeights.map((weight, i) =>
      draws[i] < rate * interest[i] ? weight / Math.min(1, rate * interest[i]) : 0,
    );
  let low = 0;
  let high = 1 / LEAST_INTEREST;
  for (let step = 0; step < 30; step++) {
    const rate = (low + high) / 2;
    const entries = weightsAt(rate).reduce((sum, weight, i) => sum + (weight > 0 ? sizes[i] + ROW_COST : 0), 0);
    if (entries <= capacity) low = rate;
    else high = rate;
  }
  return weightsAt(low);
}

/** Loads every example if they fit in `capacity` entries, and otherwise a sample. */
export function loadWithin(foldMatrix: FoldMatrix, capacity: number, random: Random): void {
  const { sampleWeights, labels } = foldMatrix.targets;
  if (foldMatrix.sizes.reduce((sum, size) => sum + size + ROW_COST, 0) <= capacity) {
    foldMatrix.load(sampleWeights);
    return;
  }
  foldMatrix.load(
    sample(
      foldMatrix,
      sampleWeights.map(() => 1),
      PILOT_SHARE * capacity,
      random,
    ),
  );
  const pilot = foldMatrix.without(NO_FOLD);
  const { bias } = solve(pilot, { loss: LOSSES["squared-hinge"], cost: 0.25, tolerance: 0.3, random });
  const models = [{ weights: pilot.matrix.weights(), bias }];
  const interest = sampleWeights.map((_, i) => {
    const margin = labels[i] * foldMatrix.marginsOf(i, pilot, models)[0];
    return Math.max(LEAST_INTEREST, sigmoid(8 * (0.7 - margin)));
  });
  foldMatrix.load(sample(foldMatrix, interest, capacity, random));
}
