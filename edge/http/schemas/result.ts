import * as v from "valibot";
import { wholeNumber } from "../../../shared/base/validate.ts";
import { VARIANTS } from "../../../shared/model/variant.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { TIE_KINDS } from "../../../shared/promotion/tie.ts";
import type { Reason, ServedResult } from "../../../shared/scoring/result.ts";
import { MISSING, PASSAGE_PLACES, SPARED_FOR } from "../../../shared/scoring/result.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import { RULE_ACTIONS } from "../../store/records.ts";

const described = <T>(schema: v.GenericSchema<T>, text: string): v.GenericSchema<T> =>
  v.pipe(schema, v.description(text));

const weight = described(v.number(), "In log-odds; above zero speaks for spam.");
export const postId = v.union([v.string(), v.number()]);
export const probabilitySchema: v.GenericSchema<number> = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

export const standingSchema = v.object({
  allowed: described(wholeNumber, "Its posts that were allowed, and not contested for two days."),
  blocked: described(wholeNumber, "The same for those that were blocked."),
  labelledHam: wholeNumber,
  labelledSpam: wholeNumber,
});

export const reasonSchema: v.GenericSchema<Reason> = v.variant("code", [
  v.object({ code: v.literal("word"), text: v.string(), typed: v.string(), weight }),
  v.object({ code: v.literal("link"), host: v.string(), weight }),
  v.object({ code: v.literal("topic"), topic: wholeNumber, words: v.array(v.string()), weight }),
  v.object({ code: v.literal("content"), feature: v.string(), value: v.number(), weight }),
  v.object({ code: v.literal("hidden"), what: v.picklist(["links", "words"]) }),
  v.object({ code: v.literal("partial"), partitions: v.array(v.string()) }),
  v.object({ code: v.literal("unfamiliar"), knownWords: wholeNumber, needed: wholeNumber }),
  v.object({
    code: v.literal("passage"),
    place: v.picklist(PASSAGE_PLACES),
    text: v.string(),
    probability: probabilitySchema,
  }),
  v.object({ code: v.literal("starter") }),
  v.object({ code: v.literal("spared"), why: v.picklist(SPARED_FOR) }),
  v.object({ code: v.literal("brake") }),
  v.object({ code: v.literal("live"), weight }),
  v.object({
    code: v.literal("writer"),
    weight,
    standing: v.optional(standingSchema),
  }),
  v.object({
    code: v.literal("signal"),
    name: v.string(),
    value: v.union([v.number(), v.boolean(), v.string()]),
    weight,
  }),
  v.object({ code: v.literal("honeypot") }),
  v.object({ code: v.literal("ring"), ring: v.string(), kind: v.picklist(TIE_KINDS), value: v.optional(v.string()) }),
  v.object({
    code: v.literal("known-spam"),
    kind: v.picklist(TIE_KINDS),
    value: v.string(),
    cited: v.optional(v.boolean()),
  }),
  v.object({ code: v.literal("labelled"), what: v.picklist(["post", "writer"]), label: v.picklist(LABELS) }),
  v.object({ code: v.literal("rule"), action: v.picklist(RULE_ACTIONS), kind: v.string(), value: v.string() }),
  v.object({ code: v.literal("incomplete"), missing: v.array(v.picklist(MISSING)) }),
  v.object({ code: v.literal("post"), index: wholeNumber, id: v.optional(postId), probability: probabilitySchema }),
  v.object({ code: v.literal("single-post") }),
]);

export const resultEntries = {
  id: v.optional(postId),
  verdict: v.picklist(VERDICTS),
  probability: probabilitySchema,
  logOdds: v.number(),
  variant: v.picklist(VARIANTS),
  model: v.string(),
  category: v.optional(described(v.string(), "The kind of spam that it is most like.")),
  partitions: described(v.record(v.string(), v.number()), "These and bias add up to logOdds."),
  bias: v.number(),
  reasons: v.array(reasonSchema),
  arm: v.string(),
  decision: v.optional(described(v.string(), "With a database: the id to give feedback on.")),
  observed: v.optional(described(v.picklist(VERDICTS), "In observe-only mode: the real verdict.")),
};

export const servedResultSchema: v.GenericSchema<ServedResult> = v.object(resultEntries);

export const blogResultSchema: v.GenericSchema<ServedResult & { blog: string; results: ServedResult[] }> = v.object({
  ...resultEntries,
  blog: v.string(),
  results: v.array(servedResultSchema),
});
