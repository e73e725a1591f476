import * as v from "valibot";
import { flag, objectMessage, oneOf, wholeNumber } from "../../../../shared/base/validate.ts";
import { LABELS } from "../../../../shared/post/post.ts";
import { giveLabel } from "../../../moderation/label.ts";
import { labelMany } from "../../../moderation/label-many.ts";
import { undo } from "../../../moderation/undo.ts";
import { required } from "../../../store/store.ts";
import type { Route } from "../../route.ts";
import { jsonRoute } from "../../route.ts";
import { decisionIdSchema, feedbackEntries, NEEDS_DECISION_OR_POST } from "../../schemas/feedback.ts";
import { postKeySchema, wholeInQuery, writerKeySchema } from "../../schemas/fields.ts";
import { MAX_LABELLED } from "../../schemas/limits.ts";
import { actionPageSchema, batchAnswerSchema, undoAnswerSchema } from "../../schemas/posts.ts";
import { forTeam } from "./admin-route.ts";

const targetSchema = v.object(
  {
    key: postKeySchema,
    decision: v.optional(decisionIdSchema),
    seen: v.optional(v.pipe(wholeNumber, v.description("The seq of the post's last label that you have seen.")), 0),
  },
  objectMessage,
);

export const labelRoutes: Route[] = [
  jsonRoute({
    ...forTeam(
      "POST",
      "labels",
      "addLabel",
      "Stores a moderator's label on a decision or a post, or on a whole writer",
    ),
    changesLabels: true,
    body: v.pipe(
      v.object(
        {
          ...feedbackEntries,
          key: v.optional(postKeySchema),
          fromQueue: v.optional(flag),
          wholeWriter: v.optional(flag),
        },
        objectMessage,
      ),
      v.metadata({ anyOf: [...NEEDS_DECISION_OR_POST.anyOf, { required: ["key"] }] }),
    ),
    answer: v.object({
      action: v.string(),
      labelled: wholeNumber,
      replaced: v.optional(
        v.pipe(
          v.object({ label: v.picklist(LABELS), by: v.optional(v.string()) }),
          v.description("Another moderator's label, which this overruled."),
        ),
      ),
    }),
    async handle(moderation, { body: { fromQueue, ...feedback }, c }) {
      const via = fromQueue ? "queue" : "direct";
      const { action, posts, replaced } = await giveLabel(moderation, {
        ...feedback,
        source: "moderator",
        via,
        moderator: c.get("moderator"),
      });
      return { action, labelled: posts, replaced: replaced && { label: replaced.label, by: replaced.moderator } };
    },
  }),
  jsonRoute({
    ...forTeam(
      "POST",
      "labels/batch",
      "addLabels",
      "Labels listed posts in one action, but for those that a moderator has since labelled the other way",
    ),
    changesLabels: true,
    body: v.object(
      {
        label: oneOf(LABELS),
        fromQueue: v.optional(flag),
        posts: v.pipe(
          v.array(targetSchema, "must be an array"),
          v.maxLength(MAX_LABELLED, `must hold at most ${MAX_LABELLED}`),
        ),
      },
      objectMessage,
    ),
    answer: batchAnswerSchema,
    async handle(moderation, { body: { label, fromQueue, posts }, c }) {
      const store = required(moderation.store);
      const outcome = await labelMany(moderation, store, posts, {
        label,
        via: fromQueue ? "queue" : "direct",
        moderator: c.get("moderator"),
      });
      return { ...outcome, waiting: await store.waitingCounts() };
    },
  }),
  jsonRoute({
    ...forTeam("DELETE", "labels/:action", "undoLabels", "Takes back the labels of one action"),
    changesLabels: true,
    answer: undoAnswerSchema,
    async handle(moderation, { c }) {
      const action = c.req.param("action") as string;
      const undone = await undo(moderation, action, c.get("moderator"));
      const standing = await required(moderation.store).standingAfter(action);
      return { undone, standing: standing.length > 0 ? standing : undefined };
    },
  }),
  jsonRoute({
    ...forTeam("GET", "actions", "actions", "Who labelled what, newest first; or each label on one writer's posts"),
    query: v.object({
      after: v.optional(wholeInQuery(0, Number.MAX_SAFE_INTEGER)),
      writer: v.optional(writerKeySchema),
    }),
    answer: actionPageSchema,
    handle: ({ store }, { query }) => required(store).readActions(query.after, query.writer),
  }),
];
