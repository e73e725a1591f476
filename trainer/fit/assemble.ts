// From the partitions' fits to a model file.

import { promotion } from "../../shared/features/partitions/promotion.ts";
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { linearTable } from "../../shared/model/linear-table.ts";
import type { Model } from "../../shared/model/load.ts";
import { loadModel } from "../../shared/model/load.ts";
import type { QuantisedTable } from "../../shared/model/quantise.ts";
import { quantise } from "../../shared/model/quantise.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import { contentId, MODEL_FORMAT } from "../../shared/model/schema.ts";
import { recordTrainedOn } from "../../shared/model/trained-on.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant, VARIANTS } from "../../shared/model/variant.ts";
import { textKey } from "../../shared/post/same-post.ts";
import { roundedWeight } from "../../shared/scoring/result.ts";
import { range } from "../base/arrays.ts";
import { VERSION } from "../base/package-files.ts";
import { seededRandom } from "../base/random.ts";
import type { Stacking } from "../linear/stacking-weights.ts";
import { stackedLogOdds } from "../linear/stacking-weights.ts";
import type { Prepared } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import { fitCategories } from "./fit-categories.ts";
import type { LinearFit, PartitionFit } from "./fit-partition.ts";
import type { HeldOut } from "./fit-passages.ts";
import { fitPassages, unfittedPassages } from "./fit-passages.ts";
import { hamMeanOf, hamSampleOf } from "./ham-sample.ts";
import { judgeOutOfFold } from "./quality.ts";
import { chooseTogether, stackPartitions, starterStacking } from "./stacking.ts";

/** Each row's log-odds, from its highest out-of-fold view. */
function outOfFold(stacking: Stacking, margins: Float32Array[], { labelled, extracted }: Prepared): number[] {
  const logOdds = labelled.map(() => -Infinity);
  for (let example = 0; example < margins[0].length; example++) {
    const { row, isParagraph } = extracted.examples[example];
    if (!isParagraph) logOdds[row] = Math.max(logOdds[row], stackedLogOdds(stacking, margins, example));
  }
  return logOdds;
}

function foldModels(
  model: Model,
  fits: PartitionFit[],
  chosen: Record<Variant, LinearFit[]>,
  { labelled, folds }: Prepared,
): HeldOut[] {
  return fits[0].foldScales.map((_, fold) => {
    const tables = model.tables.map((table, j) => {
      const variants = byVariant((variant) => ({ alpha: table[variant].alpha, ...chosen[variant][j].folds[fold] }));
      return linearTable(table.partition, fits[j].foldScales[fold], variants);
    });
    return { model: { ...model, tables }, rows: labelled.filter((_, row) => folds[row] === fold) };
  });
}

export const withId = (file: CurrentModelFile): CurrentModelFile => ({ ...file, id: contentId(file) });
const base64 = (bytes: Uint8Array | Int8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
export const encode = ({ max, codes }: QuantisedTable): { max: number; codes: string } => ({
  max,
  codes: base64(codes),
});

export function assemble(prepared: Prepared, fits: PartitionFit[], settings: TrainSettings): CurrentModelFile {
  const { labelled, unlabelled, capped, space, topics, evidence, targets } = prepared;
  const chosen = byVariant((variant) =>
    chooseTogether(
      fits.map((fit) => fit[variant]),
      targets,
    ),
  );
  const margins = byVariant((variant) => chosen[variant].map((fit) => fit.margins));
  const given = settings.starter ? fits.findIndex(({ name }) => name === promotion.name) : -1;
  const stackings = byVariant((variant) => {
    const stack = (some: Float32Array[]): Stacking => stackPartitions(variant, some, targets, settings.combination);
    return given < 0 ? stack(margins[variant]) : starterStacking(margins[variant], given, stack);
  });
  const spam = labelled.filter((row) => row.label === "spam").length;
  const logOdds = byVariant((variant) => outOfFold(stackings[variant], margins[variant], prepared));
  const judged = judgeOutOfFold(prepared, logOdds, settings);
  const trainedOn = recordTrainedOn(labelled.map(textKey));
  const { preset, seed, folds, starter } = settings;
  const file: CurrentModelFile = {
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
    starter,
    trainedOn: { ...trainedOn, bits: base64(trainedOn.bits) },
    categories: fitCategories(prepared, settings).map((category) => ({
      ...category,
      weights: encode(category.weights),
    })),
    features: space.settings,
    lopsidedFields: prepared.lopsidedFields,
    variants: byVariant((variant) => ({
      constant: stackings[variant].constant,
      ...judged[variant],
    })),
    vocabulary: {
      averageLength: space.averageLength,
      words: space.words.join(" "),
      known: base64(evidence.knownWords),
    },
    familiar: {
      pairs: evidence.pairs.join(" "),
      spamDomains: evidence.spamDomains.join(" "),
      ownHam: evidence.ownHam,
    },
    hamMean: encode(quantise(new Float32Array(LIVE_BUCKETS))),
    passages: byVariant(() => unfittedPassages(fits.map(({ name }) => name))),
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
  // The ham's mean and the passages are worked out by scoring, so with the model otherwise whole.
  const model = loadModel(withId(file));
  const ham = labelled.filter(({ label }) => label === "ham");
  // Ham that the model doubts may be spam with a wrong label, which the live layer is right to block.
  const sure = range(labelled.length).filter(
    (row) =>
      labelled[row].label === "ham" &&
      VARIANTS.every((variant) => logOdds[variant][row] < file.variants[variant].thresholds.allowBelow),
  );
  return withId({
    ...file,
    hamMean: encode(quantise(hamMeanOf(model, ham))),
    knownHam: hamSampleOf(
      model,
      sure.map((row) => labelled[row]),
    ).map(({ place, logOdds: own, z, ...pitch }) => ({
      // Out of fold, a post stands for the host's next ones. The starter's posts are not like those, and stand for themselves.
      logOdds: byVariant((variant) => roundedWeight(starter ? own[variant] : logOdds[variant][sure[place]])),
      z: base64(z),
      ...pitch,
    })),
    passages: fitPassages(foldModels(model, fits, chosen, prepared), seededRandom(seed), starter) ?? null,
  });
}
