// From the partitions' fits to a model file.

import type { QuantisedTable } from "../../shared/model/quantise.ts";
import type { ModelFile } from "../../shared/model/schema.ts";
import { contentId, MODEL_FORMAT } from "../../shared/model/schema.ts";
import { byVariant } from "../../shared/model/variant.ts";
import { verdictOf } from "../../shared/scoring/verdict.ts";
import { VERSION } from "../base/package-files.ts";
import type { Stacking } from "../linear/stacking-weights.ts";
import { stackedLogOdds } from "../linear/stacking-weights.ts";
import type { Prepared } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import { fitCategories } from "./fit-categories.ts";
import type { PartitionFit } from "./fit-partition.ts";
import { qualityOf } from "./quality.ts";
import { chooseTogether, stackPartitions } from "./stacking.ts";
import { fitThresholds } from "./thresholds.ts";
import { recordTrainedOn } from "./trained-on.ts";

/** A variant's thresholds and quality, from each row's highest out-of-fold view. */
function variantEntry(
  stacking: Stacking,
  margins: Float32Array[],
  { labelled, extracted, familiarity }: Prepared,
  rate: number,
): ModelFile["variants"]["psvm"] {
  const logOdds = labelled.map(() => -Infinity);
  for (let example = 0; example < margins[0].length; example++) {
    const { row } = extracted.examples[example];
    logOdds[row] = Math.max(logOdds[row], stackedLogOdds(stacking, margins, example));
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
  return { constant: stacking.constant, ...bounds, quality: qualityOf(scored) };
}

const base64 = (bytes: Uint8Array | Int8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
const encode = ({ max, codes }: QuantisedTable): { max: number; codes: string } => ({ max, codes: base64(codes) });

export function assemble(prepared: Prepared, fits: PartitionFit[], settings: TrainSettings): ModelFile {
  const { labelled, unlabelled, capped, space, topics, familiarity, targets } = prepared;
  const chosen = byVariant((variant) =>
    chooseTogether(
      fits.map((fit) => fit[variant]),
      targets,
    ),
  );
  const margins = byVariant((variant) => chosen[variant].map((fit) => fit.margins));
  const stackings = byVariant((variant) => stackPartitions(variant, margins[variant], targets, settings.combination));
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
    variants: byVariant((variant) =>
      variantEntry(stackings[variant], margins[variant], prepared, settings.falsePositiveRate),
    ),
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
        return { alpha: stackings[variant].alphas[j], bias, cost, weights: encode(weights) };
      }),
    })),
  };
  return { ...file, id: contentId(file) };
}
