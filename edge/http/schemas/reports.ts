// What the Worker says of its models, its arms, its team and its traffic.

import * as v from "valibot";
import { flag, objectMessage, wholeNumber } from "../../../shared/base/validate.ts";
import { modelEntries } from "../../../shared/model/schema.ts";
import { VARIANTS } from "../../../shared/model/variant.ts";
import type { Comparison, Pair } from "../../arms/comparison.ts";
import type { ArmRates } from "../../arms/rates.ts";
import { STRATA } from "../../arms/rates.ts";
import type { Summary } from "../../moderation/summary.ts";
import type { ModelHistory, Moderator } from "../../store/reports.ts";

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

const armsSchema = v.array(
  v.object({ name: v.string(), model: v.string(), variant: v.picklist(VARIANTS), weight: v.number() }),
);

export const overviewSchema = v.object({
  you: v.object({ name: v.string(), isAdmin: v.boolean(), blog: v.optional(v.string()) }),
  experiment: v.string(),
  observeOnly: v.boolean(),
  storeText: v.boolean(),
  liveLearning: v.boolean(),
  tellsHost: v.pipe(v.boolean(), v.description("Whether a webhook is set.")),
  arms: armsSchema,
  models: v.array(modelCardSchema),
});
export type Overview = v.InferOutput<typeof overviewSchema>;

const estimate = v.object({ value: v.number(), low: v.number(), high: v.number() });
const rates = v.array(
  v.object({
    name: v.string(),
    falsePositives: estimate,
    misses: estimate,
    hamBlocked: estimate,
    spamAllowed: estimate,
    review: estimate,
  }),
);
const labels = v.object({ spam: v.number(), ham: v.number() });

/** With what was compared, so that a deploy cannot come between the two. */
export type ShownComparison = Comparison & { experiment: string; compared: Overview["arms"] };

export const comparisonSchema: v.GenericSchema<unknown, ShownComparison> = v.object({
  experiment: v.string(),
  compared: armsSchema,
  labels,
  leftOut: v.object({ notSampled: wholeNumber, wholeWriter: wholeNumber, otherExperiment: wholeNumber }),
  arms: rates,
  pairs: v.array(
    v.object({
      arms: v.tuple([v.string(), v.string()]),
      addsUp: v.boolean(),
      posts: wholeNumber,
      labels,
      otherModels: wholeNumber,
      wrong: v.tuple([v.number(), v.number()]),
      repeatedWriters: wholeNumber,
      winner: v.optional(v.string()),
      sentence: v.string(),
      evidence: v.array(v.object({ day: v.string(), value: v.number() })),
      needed: v.number(),
      remaining: v.optional(v.object({ labels: wholeNumber, days: v.optional(wholeNumber), isLeast: v.boolean() })),
      rates,
      unsampled: v.array(v.picklist(STRATA)),
    }),
  ),
});

const backlog = v.object({ count: wholeNumber, oldest: v.optional(v.string()) });

export const summarySchema: v.GenericSchema<unknown, Summary> = v.object({
  days: wholeNumber,
  hours: v.array(v.object({ hour: v.string(), allow: wholeNumber, review: wholeNumber, spam: wholeNumber })),
  waiting: v.object({ held: backlog, sample: backlog, proposed: backlog }),
  corrections: v.object({
    hamBlocked: wholeNumber,
    spamPublished: wholeNumber,
    heldHam: wholeNumber,
    heldSpam: wholeNumber,
    others: wholeNumber,
  }),
  undelivered: v.object({ ...backlog.entries, problem: v.optional(v.string()) }),
  warnings: v.array(v.string()),
  models: v.array(v.object({ id: v.string(), since: v.optional(v.string()) })),
});

const MAX_TEXT = 4000;
export const retrainingSchema = v.object(
  {
    replaced: flag,
    text: v.pipe(v.string("must be a string"), v.maxLength(MAX_TEXT, `must be at most ${MAX_TEXT} characters`)),
  },
  objectMessage,
);

export const modelHistorySchema: v.GenericSchema<unknown, ModelHistory> = v.object({
  served: v.array(v.object({ models: v.array(v.string()), from: v.string() })),
  since: v.record(v.string(), v.string()),
  retraining: v.optional(v.object({ ...retrainingSchema.entries, at: v.string() })),
});

export const moderatorEntries = { id: wholeNumber, name: v.string(), blog: v.optional(v.string()), at: v.string() };

export type { ArmRates, Comparison, ModelHistory, Moderator, Pair, Summary };
