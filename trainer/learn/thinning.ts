// When a partition's vectors are too many, it learns from a sample that favours hard examples.
// Each is kept with probability p and weighted 1 / p, so the objective stays the same in expectation.
import { sigmoid } from "../../shared/verdict.ts";
import { LOSSES } from "../linear/losses.ts";
import { solve } from "../linear/solve.ts";
import type { Random } from "../random.ts";
import { type Design, NO_FOLD } from "./design.ts";

/** Even the easiest example has this much of a borderline one's chance. */
const LEAST_INTEREST = 0.02;
/** Of the capacity, for the pilot fit that finds the hard examples. */
const PILOT_SHARE = 0.5;

/** A row costs the solvers as much time as this many entries. */
const ROW_COST = 700;

/** Shares for a sample of at most `capacity` entries, drawn in proportion to `interest`. */
function sample({ targets, sizes }: Design, interest: Float32Array, capacity: number, random: Random): Float32Array {
  const draws = interest.map(random);
  const sharesAt = (rate: number): Float32Array =>
    targets.shares.map((share, i) => (draws[i] < rate * interest[i] ? share / Math.min(1, rate * interest[i]) : 0));
  let low = 0;
  let high = 1 / LEAST_INTEREST;
  for (let step = 0; step < 30; step++) {
    const rate = (low + high) / 2;
    const entries = sharesAt(rate).reduce((sum, share, i) => sum + (share > 0 ? sizes[i] + ROW_COST : 0), 0);
    if (entries <= capacity) low = rate;
    else high = rate;
  }
  return sharesAt(low);
}

/** Loads every example if they fit in `capacity` entries, and otherwise a sample. */
export function loadWithin(design: Design, capacity: number, random: Random): void {
  const { shares, labels } = design.targets;
  if (design.sizes.reduce((sum, size) => sum + size + ROW_COST, 0) <= capacity) {
    design.load(shares);
    return;
  }
  design.load(
    sample(
      design,
      shares.map(() => 1),
      PILOT_SHARE * capacity,
      random,
    ),
  );
  const pilot = design.without(NO_FOLD);
  const { bias } = solve(pilot, { loss: LOSSES["squared-hinge"], cost: 0.25, tolerance: 0.3, random });
  const models = [{ weights: pilot.matrix.weights(), bias }];
  const interest = shares.map((_, i) => {
    const margin = labels[i] * design.marginsOf(i, pilot, models)[0];
    return Math.max(LEAST_INTEREST, sigmoid(8 * (0.7 - margin)));
  });
  design.load(sample(design, interest, capacity, random));
}
