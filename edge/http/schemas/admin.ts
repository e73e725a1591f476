// What the admin routes answer. The console takes its types from here.

import * as v from "valibot";
import { wholeNumber } from "../../../shared/base/validate.ts";
import { modelEntries } from "../../../shared/model/schema.ts";
import { VARIANTS } from "../../../shared/model/variant.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { postSchema } from "../../../shared/post/schema.ts";
import { WRITER_KINDS } from "../../../shared/post/writer.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import type { ArmRates, Comparison } from "../../arms/comparison.ts";
import type { StoredRule } from "../../store/records.ts";
import { PICK_REASONS, RULE_ACTIONS, RULE_KINDS, SOURCES } from "../../store/records.ts";
import type { QueueItem, QueueView } from "../../store/reports.ts";
import { probabilitySchema } from "./result.ts";

const { id, provenance, variants } = modelEntries;

const modelCardSchema = v.object({
  id,
  provenance,
  variants,
  starter: v.boolean(),
  words: v.number(),
  alphas: v.array(v.object({ partition: v.string(), psvm: v.number(), plr: v.number() })),
  topics: v.array(
    v.object({
      words: v.array(v.string()),
      lean: v.pipe(v.number(), v.description("The PSVM's weight on the topic: above zero is towards spam.")),
    }),
  ),
});
export type ModelCard = v.InferOutput<typeof modelCardSchema>;

export const overviewSchema = v.object({
  experiment: v.string(),
  observeOnly: v.boolean(),
  arms: v.array(v.object({ name: v.string(), model: v.string(), variant: v.picklist(VARIANTS), weight: v.number() })),
  models: v.array(modelCardSchema),
});
export type Overview = v.InferOutput<typeof overviewSchema>;

export const queueItemSchema: v.GenericSchema<unknown, QueueItem> = v.object({
  cursor: v.string(),
  decision: v.optional(v.string()),
  at: v.string(),
  verdict: v.optional(v.picklist(VERDICTS)),
  arm: v.optional(v.string()),
  picked: v.nullish(v.picklist(PICK_REASONS)),
  scores: v.record(
    v.string(),
    v.object({ model: v.string(), verdict: v.picklist(VERDICTS), probability: probabilitySchema }),
  ),
  post: v.optional(postSchema),
  writer: v.optional(v.object({ kind: v.picklist(WRITER_KINDS), key: v.string() })),
  label: v.optional(v.picklist(LABELS)),
  source: v.optional(v.picklist(SOURCES)),
});
export const queuePageSchema = v.object({ items: v.array(queueItemSchema) });

const estimate = v.object({ value: v.number(), low: v.number(), high: v.number() });

export const comparisonSchema: v.GenericSchema<unknown, Comparison> = v.object({
  labels: v.object({ spam: v.number(), ham: v.number() }),
  arms: v.array(
    v.object({
      name: v.string(),
      falsePositives: estimate,
      misses: estimate,
      hamBlocked: estimate,
      spamAllowed: estimate,
      review: estimate,
    }),
  ),
  pairs: v.array(
    v.object({
      arms: v.tuple([v.string(), v.string()]),
      wrong: v.tuple([v.number(), v.number()]),
      winner: v.optional(v.string()),
      sentence: v.string(),
      evidence: v.array(v.object({ day: v.string(), value: v.number() })),
      needed: v.number(),
    }),
  ),
});

export const storedRuleSchema: v.GenericSchema<unknown, StoredRule> = v.object({
  id: wholeNumber,
  action: v.picklist(RULE_ACTIONS),
  kind: v.picklist(RULE_KINDS),
  value: v.string(),
});

export type { ArmRates, Comparison, QueueItem, QueueView, StoredRule };
