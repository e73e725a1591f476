import { promotion } from "../../shared/features/partitions/promotion.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import type { Pool } from "../base/pool.ts";
import { withPool } from "../base/pool.ts";
import type { Progress } from "../base/progress.ts";
import { silent } from "../base/progress.ts";
import type { Prepared, TrainingRow } from "../prepare/prepare.ts";
import { prepare } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import { assemble } from "./assemble.ts";
import type { PartitionFit } from "./fit-partition.ts";
import { partitionTask } from "./fit-partition.ts";
import { fitPromotion } from "./fit-promotion.ts";

export interface TrainOptions {
  threads?: number;
  progress?: Progress;
}

/** The same rows and settings give the same model, whatever the number of threads. */
export function train(
  rows: TrainingRow[],
  settings: TrainSettings,
  { threads = 1, progress = silent }: TrainOptions = {},
): Promise<CurrentModelFile> {
  return withPool(threads, async (pool) => {
    const prepared = await prepare(rows, settings, pool, progress);
    return assemble(prepared, await fitPartitions(prepared, settings, pool, progress), settings);
  });
}

async function fitPartitions(
  { extracted, space, targets }: Prepared,
  settings: TrainSettings,
  pool: Pool,
  progress: Progress,
): Promise<PartitionFit[]> {
  // The n-gram partitions come last and take longest, so they start first.
  const jobs = Object.entries(extracted.symbols).map(([name, symbols]) => ({
    name,
    space,
    symbols,
    targets,
    settings,
  }));
  const learnt = jobs.filter(({ name }) => name !== promotion.name).reverse();
  const fits = await pool.map(partitionTask, learnt, progress("Fitting models", learnt.length * (settings.folds + 1)));
  return jobs.map((job) => fits[learnt.indexOf(job)] ?? fitPromotion(job));
}
