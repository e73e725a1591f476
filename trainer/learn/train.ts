import type { QuantisedTable } from "../../shared/model/quantise.ts";
import { contentId, MODEL_FORMAT, type ModelFile } from "../../shared/model/schema.ts";
import type { Row } from "../../shared/post.ts";
import { byVariant } from "../../shared/result.ts";
import { verdictOf } from "../../shared/verdict.ts";
import { type Blend, blendAt } from "../linear/blend.ts";
import { VERSION } from "../package-files.ts";
import { type Progress, silent } from "../progress.ts";
import { type Pool, withPool } from "../threads/pool.ts";
import { chooseTogether, combine } from "./combine.ts";
import { fitCategories } from "./fit-categories.ts";
import type { PartitionFit } from "./fit-partition.ts";
import { type Prepared, prepare } from "./prepare.ts";
import { qualityOf } from "./quality.ts";
import type { TrainSettings } from "./settings.ts";
import { fitThresholds } from "./thresholds.ts";
import { recordTrainedOn } from "./trained-on.ts";

export interface TrainOptions {
  threads?: number;
  progress?: Progress;
}

/** The same rows and settings give the same model, whatever the number of threads. */
export function train(
  rows: Row[],
  settings: TrainSettings,
  { threads = 1, progress = silent }: TrainOptions = {},
): Promise<ModelFile> {
  return withPool(threads, async (pool) => {
    const prepared = await prepare(rows, settings, pool, progress);
    return assemble(prepared, await fitPartitions(prepared, settings, pool, progress), settings);
  });
}

async function fitPartitions(
  { digest, space, targets }: Prepared,
  settings: TrainSettings,
  pool: Pool,
  progress: Progress,
): Promise<PartitionFit[]> {
  // The n-gram partitions come last and take longest, so they start first.
  const jobs = settings.partitions
    .map((name) => ({ name, space, symbols: digest.symbols[name], targets, settings }))
    .reverse();
  return (
    await pool.map("fitPartition", jobs, progress("Fitting models", jobs.length * (settings.folds + 1)))
  ).reverse();
}

/** A variant's thresholds and quality, from each row's highest out-of-fold view. */
function judge(
  blend: Blend,
  margins: Float32Array[],
  { labelled, digest, familiarity }: Prepared,
  rate: number,
): ModelFile["variants"]["psvm"] {
  const logOdds = labelled.map(() => -Infinity);
  for (let example = 0; example < margins[0].length; example++) {
    const { row } = digest.examples[example];
    logOdds[row] = Math.max(logOdds[row], blendAt(blend, margins, example));
  }
  const bounds = fitThresholds(
    logOdds.filter((_, row) => labelled[row].label === "ham"),
    rate,
  );
  const scored = labelled.map(({ label }, row) => ({
    spam: label === "spam",
    logOdds: logOdds[row],
    verdict: verdictOf(logOdds[row], bounds.thresholds, familiarity.countsByRow[row] < familiarity.needed),
  }));
  return { constant: blend.constant, ...bounds, quality: qualityOf(scored) };
}

const base64 = (bytes: Uint8Array | Int8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
const encode = ({ max, codes }: QuantisedTable): { max: number; codes: string } => ({ max, codes: base64(codes) });

function assemble(prepared: Prepared, fits: PartitionFit[], settings: TrainSettings): ModelFile {
  const { labelled, unlabelled, capped, space, topics, familiarity, targets } = prepared;
  const chosen = byVariant((variant) =>
    chooseTogether(
      fits.map((fit) => fit[variant]),
      targets,
    ),
  );
  const margins = byVariant((variant) => chosen[variant].map((fit) => fit.margins));
  const blends = byVariant((variant) => combine(variant, margins[variant], targets, settings.combination));
  const spam = labelled.filter((row) => row.label === "spam").length;
  const { preset, seed, folds } = settings;
  const file: ModelFile = {
    format: MODEL_FORMAT,
    id: "",
    provenance: {
      trainer: `splogsieve ${VERSION}`,
      preset,
      seed,
      folds,
      spam,
      ham: labelled.length - spam,
      unlabelled,
      capped,
    },
    trainedOn: recordTrainedOn(labelled),
    categories: fitCategories(prepared, settings).map((category) => ({
      ...category,
      weights: encode(category.weights),
    })),
    features: settings.features,
    variants: byVariant((variant) => judge(blends[variant], margins[variant], prepared, settings.falsePositiveRate)),
    vocabulary: {
      averageLength: space.averageLength,
      minKnownWords: familiarity.needed,
      words: space.words.join(" "),
      known: base64(familiarity.known),
    },
    topics: { alpha: topics.alpha, words: topics.words, sizes: base64(topics.sizes), entries: base64(topics.entries) },
    partitions: fits.map((fit, j) => ({
      name: fit.name,
      scales: encode(fit.scales),
      ...byVariant((variant) => {
        const { bias, cost, weights } = chosen[variant][j];
        return { alpha: blends[variant].alphas[j], bias, cost, weights: encode(weights) };
      }),
    })),
  };
  return { ...file, id: contentId(file) };
}
