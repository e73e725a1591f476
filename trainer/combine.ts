// From the partitions' out-of-fold margins to a variant's α and constant.
import type { Variant } from "../shared/result.ts";
import type { Targets } from "./design.ts";
import { type Blend, fitBlend } from "./linear/blend.ts";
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
  const sums = margins[0].map((_, row) => margins.reduce((sum, margin) => sum + margin[row], 0));
  const { alphas, constant } = fitBlend({ margins: [sums], labels, shares }, { lambda: 0, centre: 0 });
  if (variant === "plr") return { alphas: margins.map(() => alphas[0]), constant };
  // With few labels, α stays near the one value that suits all partitions together.
  return fitBlend({ margins, labels, shares }, { lambda: LAMBDA, centre: alphas[0] });
}
