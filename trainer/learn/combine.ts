// From the partitions' out-of-fold margins to a variant's α and constant.
import type { Variant } from "../../shared/result.ts";
import { type Blend, calibrateSum, fitBlend } from "../linear/blend.ts";
import type { Targets } from "./design.ts";
import type { LinearFit } from "./fit-partition.ts";
import type { TrainSettings } from "./settings.ts";

const VALIDATION_FOLD = 0;
const LAMBDA = 0.1;

/** (1 − k) ln o, where o is the prior odds of spam: the constant of equations 9 and 12. */
export function priorTerm(partitions: number, spam: number, ham: number): number {
  return (1 - partitions) * Math.log(spam / ham);
}

export function combine(
  variant: Variant,
  margins: Float32Array[],
  { labels, shares, folds }: Targets,
  combination: TrainSettings["combination"],
): Blend {
  const total = (label: number): number =>
    shares.reduce((sum, share, row) => sum + (labels[row] === label ? share : 0), 0);
  const prior = priorTerm(margins.length, total(1), total(-1));
  if (combination === "printed") {
    if (variant === "plr") return { alphas: margins.map(() => 1), constant: prior };
    const validation = shares.map((share, row) => (folds[row] === VALIDATION_FOLD ? share : 0));
    return fitBlend({ margins, labels, shares: validation }, { lambda: LAMBDA, centre: 1, constant: prior });
  }
  const equal = calibrateSum({ margins, labels, shares });
  // With few labels, α stays near the one value that suits all partitions together.
  return variant === "plr" ? equal : fitBlend({ margins, labels, shares }, { lambda: LAMBDA, centre: equal.alphas[0] });
}

/** One fit for each partition: those whose calibrated sum loses least, changing one at a time from the highest costs. */
export function chooseTogether(options: LinearFit[][], { labels, shares }: Targets): LinearFit[] {
  const lossOf = (fits: LinearFit[]): number =>
    calibrateSum({ margins: fits.map(({ margins }) => margins), labels, shares }).loss;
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
