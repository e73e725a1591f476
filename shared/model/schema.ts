import * as v from "valibot";
import { fingerprint } from "../base/hash.ts";
import { FIELDS } from "../features/fields.ts";
import { PARTITION_NAMES } from "../features/partitions/index.ts";
import { MAX_TOPICS } from "../features/partitions/topics.ts";
import { featureSettingsSchema } from "../features/space.ts";

export const MODEL_FORMAT = 3;
/** The live layer has 2 to the power of this many weights. */
export const LIVE_BITS = 16;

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
  /** The spam that an Akismet client would publish. Format 1 lacks it. */
  akismetPublished: v.optional(count),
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

/** How many steps the live layer has taken towards each class, and how many of the spam posts promoted something. */
const stepCounts = v.object({ spam: count, ham: count, promoting: count });
const liveTable = v.object({ weights: table, steps: stepCounts });

/** A passage's log-odds = the constant for its place + Σ α·margin + perLogLength · ln(its characters). */
const passageFit = v.object({
  alphas: v.array(real),
  perLogLength: real,
  constants: v.object({ body: real, title: real, author: real, hidden: real, markup: real }),
});

export const modelEntries = {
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
};

export const modelFileSchemas = {
  1: v.object({
    ...modelEntries,
    format: v.literal(1),
    vocabulary: v.object({ ...modelEntries.vocabulary.entries, minKnownWords: count }),
  }),
  // Format 2 has none of the optional entries.
  3: v.object({
    ...modelEntries,
    format: v.picklist([2, 3]),
    /** It knows nothing of the host's spam, so it blocks only what labels back. */
    starter: v.boolean(),
    /** The lists are joined by spaces. */
    familiar: v.object({
      pairs: v.string(),
      spamDomains: v.string(),
      ownHam: v.optional(v.object({ promoting: count, commonness: real })),
    }),
    /** The mean of the ham's live vectors. */
    hamMean: table,
    /** Some ham, as out-of-fold log-odds and a packed live vector each, whose last `terms` entries are its pitch. */
    knownHam: v.optional(
      v.array(
        v.object({ logOdds: v.object({ psvm: real, plr: real }), z: base64, terms: count, promotes: v.boolean() }),
      ),
    ),
    /** The live layer after the labels that were given up to the time `through`, in milliseconds since 1970. */
    live: v.optional(v.object({ through: v.pipe(v.number(), v.safeInteger()), psvm: liveTable, plr: liveTable })),
    /** Null if the posts were too few to fit it on. */
    passages: v.nullable(v.object({ psvm: passageFit, plr: passageFit })),
    /** The fields, the paragraph tags (`layout`) or the signals of a `name` that one class all but lacked, with the share of each class that had them. */
    lopsidedFields: v.array(
      v.object({
        field: v.picklist([...FIELDS, "layout", "signals"]),
        name: v.optional(v.string()),
        spam: share,
        ham: share,
      }),
    ),
  }),
};

export type CurrentModelFile = v.InferOutput<(typeof modelFileSchemas)[typeof MODEL_FORMAT]>;
export type ModelFile = v.InferOutput<(typeof modelFileSchemas)[keyof typeof modelFileSchemas]>;
export type PassageFit = v.InferOutput<typeof passageFit>;
export type StepCounts = v.InferOutput<typeof stepCounts>;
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
