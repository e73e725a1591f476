import { validate } from "../base/validate.ts";
import type { Evidence } from "../features/familiarity.ts";
import type { Partition } from "../features/partition.ts";
import { partitionNamed } from "../features/partitions/index.ts";
import type { FeatureSpace } from "../features/space.ts";
import { Vocabulary } from "../features/vocabulary.ts";
import { MAX_ENTRIES } from "../wasm/kernel.ts";
import { evidenceOfFormat1 } from "./format-1.ts";
import { levels, stepOf } from "./quantise.ts";
import type { CurrentModelFile, ModelFile } from "./schema.ts";
import { contentId, LIVE_BITS, MODEL_FORMAT, modelFileSchemas } from "./schema.ts";
import { unpackTopics } from "./topic-table.ts";
import type { TrainedOn } from "./trained-on.ts";
import type { Variant } from "./variant.ts";

export class ModelError extends Error {}

interface Linear {
  alpha: number;
  bias: number;
  /** Where this variant's byte lies in `codes`. */
  shift: number;
  step: number;
}

export interface LinearTable extends Record<Variant, Linear> {
  partition: Partition;
  /** A feature's scale and both of its weights, a byte each, so that one read from memory serves both variants. */
  codes: Int32Array;
  scaleStep: number;
}

export interface Model {
  file: ModelFile;
  space: FeatureSpace;
  evidence: Evidence;
  starter: boolean;
  trainedOn: TrainedOn;
  /** At unit length. Format 1 has none. */
  hamMean: Float32Array | undefined;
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
  const tables = file.partitions.map(({ name, scales, psvm, plr }): LinearTable => {
    const partition = partitionNamed(name);
    const codes = new Int32Array(partition.dimensions(space));
    const pack = (base64: string, shift: number): void => {
      const bytes = bytesOf(base64, `a table of ${name}`, codes.length);
      for (let i = 0; i < codes.length; i++) codes[i] |= bytes[i] << shift;
    };
    const linear = ({ alpha, bias, weights }: typeof psvm, shift: number): Linear => {
      pack(weights.codes, shift);
      return { alpha, bias, shift, step: stepOf(weights.max) };
    };
    pack(scales.codes, 0);
    return { partition, codes, scaleStep: stepOf(scales.max), psvm: linear(psvm, 8), plr: linear(plr, 16) };
  });
  const categories = file.categories.map(({ name, bias, weights }) => ({
    name,
    bias,
    codes: bytesOf(weights.codes, name),
    weights: levels(weights.max),
  }));
  const trainedOn = { hashes: file.trainedOn.hashes, bits: bytesOf(file.trainedOn.bits, "trainedOn.bits") };
  const common = { file, space, tables, categories, trainedOn };
  return file.format === 1
    ? { ...common, evidence: evidenceOfFormat1(space.vocabulary), starter: false, hamMean: undefined }
    : { ...common, evidence: evidenceOf(file, space.vocabulary), starter: file.starter, hamMean: unitHamMean(file) };
}
