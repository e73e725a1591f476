import * as v from "valibot";
import { oneOf } from "../../../shared/base/validate.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { postSchema } from "../../../shared/post/schema.ts";
import { DECISION_ID } from "../../store/decision-id.ts";

const NOT_AN_ID = "must be the decision that scoring returned";

/** For the API's description: `giveLabel` is what refuses a body with neither. */
export const NEEDS_DECISION_OR_POST = { anyOf: [{ required: ["decision"] }, { required: ["post"] }] };

export const decisionIdSchema: v.GenericSchema<string> = v.pipe(v.string(NOT_AN_ID), v.regex(DECISION_ID, NOT_AN_ID));

export const feedbackEntries = {
  label: oneOf(LABELS),
  decision: v.optional(decisionIdSchema),
  post: v.optional(postSchema),
};
