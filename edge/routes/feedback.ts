import { Hono } from "hono";
import * as v from "valibot";
import { LABELS, objectMessage, oneOf, postSchema } from "../../shared/post.ts";
import { FieldError, validate } from "../../shared/validate.ts";
import { hasKey, requireKey } from "../auth.ts";
import { limitBody, readJson } from "../body.ts";
import type { AppEnv } from "../env.ts";
import { withDatabase } from "../store/database.ts";
import { DECISION_ID } from "../store/decisions.ts";
import { type Feedback, storeLabel } from "../store/labels.ts";

const NOT_AN_ID = "must be the decision that scoring returned";
const feedbackSchema = v.object(
  {
    label: oneOf(LABELS),
    decision: v.optional(v.pipe(v.string(NOT_AN_ID), v.regex(DECISION_ID, NOT_AN_ID))),
    post: v.optional(postSchema),
  },
  objectMessage,
);

export function readFeedback(body: unknown): Pick<Feedback, "label" | "decision" | "post"> {
  const feedback = validate(feedbackSchema, body);
  if (!feedback.decision && !feedback.post) throw new FieldError("decision", 'or "post" is required');
  return feedback;
}

export const feedbackRoutes: Hono<AppEnv> = new Hono<AppEnv>().post(
  "/v1/feedback",
  requireKey("SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY"),
  limitBody,
  async (c) => {
    const feedback = readFeedback(await readJson(c));
    const from = hasKey(c, "SPLOGSIEVE_ADMIN_KEY") ? "moderator" : "site";
    const { label, source, hasText } = await withDatabase(c, (db) =>
      storeLabel(db, { ...feedback, source: from, via: "direct" }),
    );
    const detail = hasText
      ? undefined
      : 'The label is stored, but the log has no text for this decision. Send it again with "post", so that it can train.';
    return c.json({ stored: true, label, source, trainable: hasText, detail });
  },
);
