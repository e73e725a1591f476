import * as v from "valibot";
import { MAX_NGRAM_BITS } from "../wasm/limits.ts";
import { FIELDS } from "./fields.ts";
import type { TopicTable } from "./fold-in.ts";
import type { Vocabulary } from "./vocabulary.ts";

const integer = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const featureSettingsSchema = v.object({
  /** Whether URLs, numbers and the like become placeholders. */
  tagging: v.boolean(),
  /** Whether `<URL>` and `<EMAIL>` are left out of the words. */
  dropAddresses: v.boolean(),
  pivotSlope: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  idf: v.picklist(["log", "ratio"]),
  topicFeature: v.picklist(["proportions", "assignments"]),
  foldInSweeps: integer(1, 50),
  contents: v.picklist(["all", "paper"]),
  /** Whether links are read for what they promote: well-known hosts and hidden links then have no say of their own. */
  promotions: v.optional(v.boolean(), false),
  /** Training saw them in one class only, or hardly at all. */
  ignoredFields: v.optional(v.array(v.picklist(FIELDS)), []),
  /** The names of those that it has learnt, in lower case. */
  signals: v.optional(v.array(v.string()), []),
  ngramBits: integer(8, MAX_NGRAM_BITS),
  /** How many characters of a long post the n-gram partitions read. */
  excerpt: v.object({ head: integer(1, 6000), tail: integer(0, 3000), links: integer(0, 3000) }),
});

export type FeatureSettings = v.InferOutput<typeof featureSettingsSchema>;

/** What training learns without labels, and all that a partition needs to make a post's vector. */
export interface FeatureSpace {
  settings: FeatureSettings;
  vocabulary: Vocabulary;
  averageLength: number;
  topics: TopicTable;
}
