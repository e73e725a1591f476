import { validate } from "../base/validate.ts";
import type { Partition } from "../features/partition.ts";
import { partitionNamed } from "../features/partitions/index.ts";
import type { FeatureSpace } from "../features/space.ts";
import { Vocabulary } from "../features/vocabulary.ts";
import { MAX_ENTRIES } from "../wasm/kernel.ts";
import { levels, stepOf } from "./quantise.ts";
import { contentId, MODEL_FORMAT, type ModelFile, modelFileSchema } from "./schema.ts";
import { unpackTopics } from "./topic-table.ts";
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
  /** 1 for each word of the vocabulary that counts as evidence. */
  knownWords: Uint8Array;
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
    const file = validate(modelFileSchema, json);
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

function decode(file: ModelFile): Model {
  const words = file.vocabulary.words ? file.vocabulary.words.split(" ") : [];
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
  return {
    file,
    space,
    categories,
    knownWords: bytesOf(file.vocabulary.known, "vocabulary.known", words.length),
    tables,
  };
}
