import * as v from "valibot";
import { oneOf, wholeNumber } from "../../../shared/base/validate.ts";
import type { StoredRule } from "../../store/records.ts";
import { RULE_ACTIONS, RULE_KINDS } from "../../store/records.ts";
import { nameSchema } from "./fields.ts";

const MAX_NOTE = 300;
const text = v.optional(v.string());

function ruleMessage(issue: v.BaseIssue<unknown>): string {
  if (issue.expected === "never")
    return "is not a field of a rule, which has action, kind, value, blog, note and expires";
  return issue.input === undefined ? "is required" : "must be an object";
}

export const newRuleSchema = v.strictObject(
  {
    action: oneOf(RULE_ACTIONS),
    kind: oneOf(RULE_KINDS),
    value: nameSchema,
    blog: v.optional(v.pipe(nameSchema, v.description("It then holds only on this blog."))),
    note: v.optional(
      v.pipe(v.string("must be a string"), v.maxLength(MAX_NOTE, `must be at most ${MAX_NOTE} characters`)),
    ),
    expires: v.optional(
      v.pipe(v.string("must be a string"), v.regex(/^\d{4}-\d\d-\d\d/, "must be a time in ISO 8601")),
    ),
  },
  ruleMessage,
);
export type NewRule = v.InferOutput<typeof newRuleSchema>;

export const ruleEntries = {
  action: v.picklist(RULE_ACTIONS),
  kind: v.picklist(RULE_KINDS),
  value: v.string(),
  unicode: v.optional(v.pipe(v.string(), v.description("An international host, as it is written."))),
  blog: text,
  note: text,
  expires: text,
  by: text,
  at: text,
};

export type ShownRule = StoredRule & { unicode?: string };
export const storedRuleSchema: v.GenericSchema<unknown, ShownRule> = v.object({ id: wholeNumber, ...ruleEntries });
