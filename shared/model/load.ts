import { validate } from "../base/validate.ts";
import type { Evidence } from "../features/familiarity.ts";
import { partitionNamed } from "../features/partitions/index.ts";
import type { FeatureSpace } from "../features/space.ts";
import { Vocabulary } from "../features/vocabulary.ts";
import { MAX_ENTRIES } from "../wasm/limits.ts";
import { evidenceOfFormat1 } from "./format-1.ts";
import type { LinearTable } from "./linear-table.ts";
import { linearTable, passageTables } from "./linear-table.ts";
import { levels } from "./quantise.ts";
import type { CurrentModelFile, ModelFile, PassageFit, StepCounts } from "./schema.ts";
import { contentId, LIVE_BITS, MODEL_FORMAT, modelFileSchemas } from "./schema.ts";
import { unpackTopics } from "./topic-table.ts";
import type { TrainedOn } from "./trained-on.ts";
import type { Variant } from "./variant.ts";
import { byVariant, VARIANTS } from "./variant.ts";

export class ModelError extends Error {}

export interface Model {
  file: ModelFile;
  space: FeatureSpace;
  evidence: Evidence;
  starter: boolean;
  trainedOn: TrainedOn;
  /** At unit length. Format 1 has none. */
  hamMean: Float32Array | undefined;
  live?: Record<Variant, { weights: Float32Array; steps: StepCounts }> & { through: number };
  knownHam: { logOdds: Record<Variant, number>; z: Uint8Array; terms: number; promotes: boolean }[];
  /** Each α goes with one of the `passageTables`. Format 1 has none, nor has a model of very few posts. */
  passages: Record<Variant, PassageFit> | undefined;
  tables: LinearTable[];
  categories: { name: string; bias: number; codes: Uint8Array; weights: Float64Array }[];
}

/** Checks and decodes a parsed model file. Throws a `ModelError` that says what is wrong. */
export function loadModel(json: unknown): Model {
  const format = (json as { format?: unknown } | null | undefined)?.format;
  if (typeof format !== "number")
    throw new ModelError("not a splogsieve model: it has no format number. Make one with `splogsieve train`.");
  if (format > MODEL_FORMAT) {
    throw new ModelError(
      `the model has format ${format}, and this splogsieve reads up to ${MODEL_FORMAT}. Upgrade splogsieve.`,
    );
  }
  try {
    const file = validate<ModelFile>(modelFileSchemas[format === 1 ? 1 : MODEL_FORMAT], json);
    if (contentId(json as object) !== file.id) throw new RangeError("its content does not match its id");
    return decode(file);
  } catch (error) {
    throw new ModelError(`the model is damaged: ${(error as Error).message}. Restore it or train it again.`, {
      cause: error,
    });
  }
}

function bytesOf(base64: string, field: string, expected?: number): Uint8Array {
  const binary = atob(base64);
  if (expected !== undefined && binary.length !== expected) {
    throw new RangeError(`${field} has ${binary.length} entries, expected ${expected}`);
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const listOf = (joined: string): string[] => (joined ? joined.split(" ") : []);

function evidenceOf({ vocabulary: { known }, familiar }: CurrentModelFile, vocabulary: Vocabulary): Evidence {
  return {
    vocabulary,
    knownWords: bytesOf(known, "vocabulary.known", vocabulary.words.length),
    pairs: new Vocabulary(listOf(familiar.pairs)),
    spamDomains: new Vocabulary(listOf(familiar.spamDomains)),
    ownHam: familiar.ownHam,
  };
}

function unitHamMean({ hamMean }: CurrentModelFile): Float32Array {
  const level = levels(1);
  const codes = bytesOf(hamMean.codes, "hamMean", 2 ** LIVE_BITS);
  let square = 0;
  for (const code of codes) square += level[code] ** 2;
  const mean = new Float32Array(codes.length);
  for (let i = 0; square > 0 && i < codes.length; i++) mean[i] = level[codes[i]] / Math.sqrt(square);
  return mean;
}

function liveLayerOf({ live }: CurrentModelFile): Model["live"] {
  if (!live) return undefined;
  const tables = byVariant((variant) => {
    const level = levels(live[variant].weights.max);
    const codes = bytesOf(live[variant].weights.codes, "live", 2 ** LIVE_BITS);
    const weights = new Float32Array(codes.length);
    for (let i = 0; i < codes.length; i++) weights[i] = level[codes[i]];
    return { weights, steps: live[variant].steps };
  });
  return { ...tables, through: live.through };
}

function decode(file: ModelFile): Model {
  const words = listOf(file.vocabulary.words);
  if (words.length > MAX_ENTRIES)
    throw new RangeError(`vocabulary.words has ${words.length} words, at most ${MAX_ENTRIES} fit`);
  const space: FeatureSpace = {
    settings: file.features,
    vocabulary: new Vocabulary(words),
    averageLength: file.vocabulary.averageLength,
    topics: unpackTopics({
      count: file.topics.words.length,
      alpha: file.topics.alpha,
      sizes: bytesOf(file.topics.sizes, "topics.sizes", words.length),
      entries: bytesOf(file.topics.entries, "topics.entries"),
    }),
  };
  const tables = file.partitions.map(({ name, scales, ...linear }): LinearTable => {
    const partition = partitionNamed(name);
    const decoded = ({ max, codes }: typeof scales): { max: number; codes: Uint8Array } => ({
      max,
      codes: bytesOf(codes, `a table of ${name}`, partition.dimensions(space)),
    });
    const variants = byVariant((variant) => ({ ...linear[variant], weights: decoded(linear[variant].weights) }));
    return linearTable(partition, decoded(scales), variants);
  });
  const categories = file.categories.map(({ name, bias, weights }) => ({
    name,
    bias,
    codes: bytesOf(weights.codes, name),
    weights: levels(weights.max),
  }));
  const trainedOn = { hashes: file.trainedOn.hashes, bits: bytesOf(file.trainedOn.bits, "trainedOn.bits") };
  const common = { file, space, tables, categories, trainedOn };
  if (file.format === 1)
    return {
      ...common,
      evidence: evidenceOfFormat1(space.vocabulary),
      starter: false,
      hamMean: undefined,
      knownHam: [],
      passages: undefined,
    };
  const { starter } = file;
  const passages = file.passages ?? undefined;
  if (passages && VARIANTS.some((variant) => passages[variant].alphas.length !== passageTables(tables).length))
    throw new RangeError("passages must have one α for each partition that reads them");
  const knownHam = (file.knownHam ?? []).map((one) => ({ ...one, z: bytesOf(one.z, "knownHam") }));
  return {
    ...common,
    evidence: evidenceOf(file, space.vocabulary),
    starter,
    hamMean: unitHamMean(file),
    knownHam,
    live: liveLayerOf(file),
    passages,
  };
}
