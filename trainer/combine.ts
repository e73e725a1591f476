// From the partitions' out-of-fold margins to a variant's α and constant.
import type { Variant } from "../shared/result.ts";
import type { Targets } from "./design.ts";
import { type Blend, fitBlend } from "./linear/blend.ts";
import { X } from "./scaling.ts";
import type { TrainSettings } from "./settings.ts";

const VALIDATION_FOLD = 0;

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
  const pull = { lambda: X.lambda ?? 1, centre: X.centre ?? 1 };
  if (variant === "psvm") {
    if (combination === "fitted") return fitBlend({ margins, labels, shares }, pull);
    const validation = shares.map((share, row) => (folds[row] === VALIDATION_FOLD ? share : 0));
    return fitBlend({ margins, labels, shares: validation }, { lambda: 0.1, centre: 1, constant: prior });
  }
  if (combination === "printed") return { alphas: margins.map(() => 1), constant: prior };
  const sums = margins[0].map((_, row) => margins.reduce((sum, margin) => sum + margin[row], prior));
  const {
    alphas: [slope],
    constant,
  } = fitBlend({ margins: [sums], labels, shares }, { lambda: 0, centre: 0 });
  return { alphas: margins.map(() => slope), constant: slope * prior + constant };
}
