import * as v from "valibot";
import { fingerprint } from "../base/hash.ts";
import { PARTITION_NAMES } from "../features/partitions/index.ts";
import { MAX_TOPICS } from "../features/partitions/topics.ts";
import { featureSettingsSchema } from "../features/space.ts";

export const MODEL_FORMAT = 1;
/** No model asks for more known words than this. */
export const ENOUGH_KNOWN_WORDS = 20;

// The bound keeps every sum of products finite.
const real = v.pipe(v.number(), v.minValue(-1e12), v.maxValue(1e12));
const positive = v.pipe(real, v.minValue(1e-12));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const base64 = v.string();
const table = v.object({ max: real, codes: base64 });
const linear = v.object({ alpha: v.pipe(real, v.minValue(0)), bias: real, cost: positive, weights: table });

const quality = v.object({
  errors: count,
  logLoss: real,
  auc: share,
  hamBlocked: count,
  spamAllowed: count,
  review: count,
});

const variant = v.object({
  constant: real,
  thresholds: v.pipe(
    v.object({ allowBelow: real, spamAbove: real }),
    v.check(({ allowBelow, spamAbove }) => allowBelow <= spamAbove, "must have allowBelow at most spamAbove"),
  ),
  /** The share of ham that `spamAbove` blocks at most, with 95% confidence. */
  falsePositiveBound: share,
  /** Out of fold, over the labelled rows. */
  quality,
});

export const modelFileSchema = v.object({
  format: v.literal(MODEL_FORMAT),
  id: v.string(),
  provenance: v.object({
    trainer: v.string(),
    preset: v.string(),
    seed: count,
    folds: count,
    spam: count,
    ham: count,
    unlabelled: count,
    /** Rows left out so that no writer dominates. */
    capped: count,
  }),
  trainedOn: v.object({ hashes: v.pipe(count, v.maxValue(32)), bits: base64 }),
  categories: v.array(v.object({ name: v.string(), bias: real, weights: table })),
  features: featureSettingsSchema,
  variants: v.object({ psvm: variant, plr: variant }),
  vocabulary: v.object({
    averageLength: positive,
    minKnownWords: v.pipe(count, v.maxValue(ENOUGH_KNOWN_WORDS)),
    words: v.string(),
    known: base64,
  }),
  topics: v.object({
    alpha: positive,
    words: v.pipe(v.array(v.array(v.string())), v.maxLength(MAX_TOPICS)),
    sizes: base64,
    entries: base64,
  }),
  partitions: v.pipe(
    v.array(v.object({ name: v.picklist(PARTITION_NAMES), scales: table, psvm: linear, plr: linear })),
    v.minLength(1),
    v.check((list) => new Set(list.map(({ name }) => name)).size === list.length, "must name each partition once"),
  ),
});

export type ModelFile = v.InferOutput<typeof modelFileSchema>;
export type Quality = v.InferOutput<typeof quality>;

/** A hash of everything but `id`. Keys are sorted first, so a formatter may rewrite the file. */
export function contentId(file: object): string {
  const digest = (value: unknown): string => {
    if (typeof value === "string") return fingerprint(value);
    if (typeof value !== "object" || value === null) return String(value);
    const keys = Array.isArray(value) ? Object.keys(value) : Object.keys(value).sort();
    return fingerprint(keys.map((key) => `${key}:${digest(value[key as keyof object])}`).join());
  };
  return digest({ ...file, id: "" });
}
