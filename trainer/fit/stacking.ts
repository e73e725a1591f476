// From the partitions' out-of-fold margins to a variant's α and constant.
import type { Variant } from "../../shared/model/variant.ts";
import type { Stacking, StackingData } from "../linear/stacking-weights.ts";
import { calibrateSum, fitStacking } from "../linear/stacking-weights.ts";
import type { Targets } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import type { LinearFit } from "./fit-partition.ts";

const VALIDATION_FOLD = 0;
const LAMBDA = 0.1;

/** (1 − k) ln o, where o is the prior odds of spam: the constant of equations 9 and 12. */
export function priorTerm(partitions: number, spam: number, ham: number): number {
  return (1 - partitions) * Math.log(spam / ham);
}

/** As the paper has it: equation 9 with α = 1, or equation 12 with α fitted on the `validation` rows. */
export function printedStacking(variant: Variant, validation: StackingData, prior: number): Stacking {
  if (variant === "plr") return { alphas: validation.margins.map(() => 1), constant: prior };
  return fitStacking(validation, { lambda: LAMBDA, centre: 1, constant: prior });
}

export function stackPartitions(
  variant: Variant,
  margins: Float32Array[],
  { labels, sampleWeights, folds }: Targets,
  combination: TrainSettings["combination"],
): Stacking {
  const total = (label: number): number =>
    sampleWeights.reduce((sum, weight, row) => sum + (labels[row] === label ? weight : 0), 0);
  const prior = priorTerm(margins.length, total(1), total(-1));
  if (combination === "printed") {
    const validation = sampleWeights.map((weight, row) => (folds[row] === VALIDATION_FOLD ? weight : 0));
    return printedStacking(variant, { margins, labels, sampleWeights: validation }, prior);
  }
  const equal = calibrateSum({ margins, labels, sampleWeights });
  // With few labels, α stays near the one value that suits all partitions together.
  return variant === "plr"
    ? equal
    : fitStacking({ margins, labels, sampleWeights }, { lambda: LAMBDA, centre: equal.alphas[0] });
}

/** Invented posts are easier to tell apart than real ones, and half of them are spam. Both constants were fitted on real blogs. */
const STARTER_TEXT_SHARE = 0.64;
const STARTER_CONSTANT = 1;

/** The starter goes by the promotion partition, at `given`, in full. `stack` gives the stacking of the others. */
export function starterStacking(
  margins: Float32Array[],
  given: number,
  stack: (margins: Float32Array[]) => Stacking,
): Stacking {
  const { alphas, constant } = stack(margins.toSpliced(given, 1));
  return {
    alphas: alphas.map((alpha) => STARTER_TEXT_SHARE * alpha).toSpliced(given, 0, 1),
    constant: STARTER_TEXT_SHARE * constant + STARTER_CONSTANT,
  };
}

/** One fit for each partition: those whose calibrated sum loses least, changing one at a time from the highest costs. */
export function chooseTogether(options: LinearFit[][], { labels, sampleWeights }: Targets): LinearFit[] {
  const lossOf = (fits: LinearFit[]): number =>
    calibrateSum({ margins: fits.map(({ margins }) => margins), labels, sampleWeights }).loss;
  let chosen = options.map((fits) => fits[fits.length - 1]);
  let least = lossOf(chosen);
  for (let round = 0; round < 2; round++) {
    options.forEach((fits, j) => {
      for (const fit of fits.filter((other) => other !== chosen[j])) {
        const loss = lossOf(chosen.with(j, fit));
        if (loss < least) [chosen, least] = [chosen.with(j, fit), loss];
      }
    });
  }
  return chosen;
}
