import * as v from "valibot";
import { objectMessage } from "../../../shared/base/validate.ts";
import { teaches } from "../../../shared/post/history.ts";
import { LABELS } from "../../../shared/post/post.ts";
import { giveLabel } from "../../moderation/label.ts";
import { SOURCES } from "../../store/records.ts";
import { labellerOf } from "../one-blog.ts";
import type { Route } from "../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../route.ts";
import { feedbackEntries, NEEDS_DECISION_OR_POST } from "../schemas/feedback.ts";

const NO_TEXT =
  'The label is stored, but the log has no text for this decision. Send it again with "post", so that it can train.';

const ERASED = "This post was erased, so its text is not kept and it trains nothing. Do not send it again.";

export const feedbackRoute: Route = jsonRoute({
  method: "POST",
  path: "/v1/feedback",
  operationId: "feedback",
  summary: "Stores a label on a decision or a post, and answers with the label that now stands",
  keys: ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "moderator", "owner"],
  changesLabels: true,
  body: v.pipe(v.object(feedbackEntries, objectMessage), v.metadata(NEEDS_DECISION_OR_POST)),
  answer: v.object({
    stored: v.pipe(v.boolean(), v.description("False only for a post that was erased.")),
    label: v.picklist(LABELS),
    source: v.picklist(SOURCES),
    trainable: v.boolean(),
    detail: v.optional(v.string()),
  }),
  problems: NEEDS_DATABASE,
  async handle(moderation, { body, c }) {
    const labeller = await labellerOf(c, moderation, [body], body);
    const { label, source, hasText, wasErased, isStored } = await giveLabel(moderation, { ...body, ...labeller });
    return {
      stored: isStored,
      label,
      source,
      trainable: hasText && teaches(labeller),
      detail: wasErased ? ERASED : hasText ? undefined : NO_TEXT,
    };
  },
});
