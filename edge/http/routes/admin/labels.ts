import * as v from "valibot";
import { flag, objectMessage, oneOf, wholeNumber } from "../../../../shared/base/validate.ts";
import { LABELS } from "../../../../shared/post/post.ts";
import { giveLabel } from "../../../moderation/label.ts";
import { labelMany } from "../../../moderation/label-many.ts";
import { redo, undo } from "../../../moderation/undo.ts";
import { required } from "../../../store/store.ts";
import { countsFor, labellerOf, oneBlogOf, ownAction } from "../../one-blog.ts";
import type { Route } from "../../route.ts";
import { jsonRoute } from "../../route.ts";
import { decisionIdSchema, feedbackEntries, NEEDS_DECISION_OR_POST } from "../../schemas/feedback.ts";
import { postKeySchema, wholeInQuery, writerKeySchema } from "../../schemas/fields.ts";
import { MAX_LABELLED } from "../../schemas/limits.ts";
import { actionPageSchema, batchAnswerSchema, undoAnswerSchema } from "../../schemas/posts.ts";
import { forOwners } from "./admin-route.ts";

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
    ...forOwners(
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
    async handle(moderation, { body, c }) {
      const labeller = await labellerOf(c, moderation, [body], body);
      const { action, posts, replaced } = await giveLabel(moderation, { ...body, ...labeller });
      return { action, labelled: posts, replaced: replaced && { label: replaced.label, by: replaced.moderator } };
    },
  }),
  jsonRoute({
    ...forOwners(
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
        wholeWriter: v.optional(v.pipe(flag, v.description("Judges each post's blog or account as a whole too."))),
        posts: v.pipe(
          v.array(targetSchema, "must be an array"),
          v.maxLength(MAX_LABELLED, `must hold at most ${MAX_LABELLED}`),
        ),
      },
      objectMessage,
    ),
    answer: batchAnswerSchema,
    async handle(moderation, { body, c }) {
      const store = required(moderation.store);
      const { label, posts, wholeWriter } = body;
      const labeller = await labellerOf(c, moderation, posts, body);
      const outcome = await labelMany(moderation, store, posts, { label, ...labeller }, wholeWriter);
      return {
        ...outcome,
        proposed: labeller.via === "proposed" || undefined,
        waiting: await countsFor(c, store, "waitingCounts"),
      };
    },
  }),
  jsonRoute({
    ...forOwners("DELETE", "labels/:action", "undoLabels", "Takes back the labels of one action"),
    changesLabels: true,
    answer: undoAnswerSchema,
    async handle(moderation, { c }) {
      const action = await ownAction(c, moderation);
      const undone = await undo(moderation, action, c.get("moderator"));
      const standing = await required(moderation.store).standingAfter(action);
      return { undone, standing: standing.length > 0 ? standing : undefined };
    },
  }),
  jsonRoute({
    ...forOwners(
      "POST",
      "labels/:action/redo",
      "redoLabels",
      "Gives the labels of an action that was undone again, but for posts labelled since",
    ),
    changesLabels: true,
    answer: v.object({ action: v.string(), labelled: wholeNumber }),
    handle: async (moderation, { c }) => redo(moderation, await ownAction(c, moderation), c.get("moderator")),
  }),
  jsonRoute({
    ...forOwners(
      "GET",
      "actions",
      "actions",
      "Who labelled what, newest first; or each label of one action, or on one writer's posts",
    ),
    query: v.object({
      after: v.optional(wholeInQuery(0, Number.MAX_SAFE_INTEGER)),
      writer: v.optional(writerKeySchema),
      action: v.optional(v.string()),
    }),
    answer: actionPageSchema,
    handle: ({ store }, { query, c }) => required(store).readActions(query, oneBlogOf(c)),
  }),
];
