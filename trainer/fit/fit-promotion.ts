// The promotion partition's weights are given, so its fit is only their margins.
import { PROMOTION_UNITS, PROMOTION_WEIGHTS, promotion } from "../../shared/features/partitions/promotion.ts";
import { quantise } from "../../shared/model/quantise.ts";
import { ListReader } from "../prepare/packed-lists.ts";
import type { LinearFit, PartitionFit, PartitionJob } from "./fit-partition.ts";

/** PLR has no α to weigh a partition by, so it chooses among these shares of the weights, as it does among costs. */
const SHARES = [0.01, 0.25, 0.5, 1];

export function fitPromotion({ symbols, targets, settings }: PartitionJob): PartitionFit {
  const reader = new ListReader(symbols);
  const margins = Float32Array.from(targets.labels, (_, example) =>
    reader.read(example).reduce((sum, value, i) => sum + (PROMOTION_WEIGHTS[i] * value) / PROMOTION_UNITS, 0),
  );
  const scaled = (share: number): LinearFit => {
    const linear = { bias: 0, weights: quantise(PROMOTION_WEIGHTS.map((weight) => share * weight)) };
    const folds = Array(settings.folds).fill(linear);
    return { ...linear, cost: share, margins: margins.map((margin) => share * margin), folds };
  };
  const scales = quantise(PROMOTION_WEIGHTS.map(() => 1));
  return {
    name: promotion.name,
    scales,
    foldScales: Array(settings.folds).fill(scales),
    psvm: [scaled(1)],
    plr: settings.starter ? [scaled(1)] : SHARES.map(scaled),
  };
}
