import * as v from "valibot";
import { flag, objectMessage, oneOf, wholeNumber } from "../../../shared/base/validate.ts";
import { keyAsText, postSchema } from "../../../shared/post/schema.ts";
import { SUBJECTS } from "../../../shared/post/subjects.ts";
import { compareArms } from "../../arms/comparison.ts";
import { decide } from "../../moderation/decide.ts";
import { erase } from "../../moderation/erase.ts";
import { giveLabel } from "../../moderation/label.ts";
import { addRule, deleteRule, listRules } from "../../moderation/rules.ts";
import { undo } from "../../moderation/undo.ts";
import { RULE_ACTIONS, RULE_KINDS } from "../../store/records.ts";
import { QUEUE_VIEWS } from "../../store/reports.ts";
import { required } from "../../store/store.ts";
import { modelCard } from "../model-card.ts";
import { Problem } from "../problem.ts";
import type { Route, RouteDescription } from "../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../route.ts";
import { comparisonSchema, overviewSchema, queuePageSchema, storedRuleSchema } from "../schemas/admin.ts";
import { feedbackEntries, NEEDS_A_SUBJECT } from "../schemas/feedback.ts";
import { servedResultSchema } from "../schemas/result.ts";
import { armQuerySchema } from "./score.ts";

const name = v.pipe(keyAsText, v.trim(), v.nonEmpty("must not be empty"));

const admin = (
  method: RouteDescription["method"],
  path: string,
  operationId: string,
  summary: string,
): Omit<RouteDescription, "response" | "query"> => ({
  method,
  path: `/v1/admin/${path}`,
  operationId,
  summary,
  keys: ["SPLOGSIEVE_ADMIN_KEY"],
  problems: NEEDS_DATABASE,
});

export const adminRoutes: Route[] = [
  jsonRoute({
    ...admin("GET", "overview", "overview", "The arms, and a card for each model"),
    problems: {},
    answer: overviewSchema,
    handle: ({ experiment, config }) => ({
      experiment: experiment.name,
      observeOnly: config.observeOnly,
      arms: experiment.arms.map(({ name, model, variant, weight }) => ({
        name,
        model: model.file.id,
        variant,
        weight,
      })),
      models: experiment.models.map(modelCard),
    }),
  }),
  jsonRoute({
    ...admin("POST", "try", "tryPost", "The real verdict on a post, which is not logged"),
    problems: {},
    query: armQuerySchema,
    body: postSchema,
    answer: servedResultSchema,
    async handle(moderation, { body, query }) {
      const [{ result, arm }] = await decide(moderation, [body], { ...query, log: false });
      return { ...result, arm: arm.name };
    },
  }),
  jsonRoute({
    ...admin("GET", "queue", "queue", "A page of posts to moderate"),
    query: v.object({ view: v.optional(oneOf(QUEUE_VIEWS), "queue"), after: v.optional(v.string()) }),
    answer: queuePageSchema,
    handle: async ({ store }, { query }) => ({ items: await required(store).readQueue(query.view, query.after) }),
  }),
  jsonRoute({
    ...admin("POST", "labels", "addLabel", "Stores a moderator's label on a decision or a post, or on a whole writer"),
    body: v.pipe(
      v.object({ ...feedbackEntries, fromQueue: v.optional(flag), wholeWriter: v.optional(flag) }, objectMessage),
      v.metadata(NEEDS_A_SUBJECT),
    ),
    answer: v.object({ action: v.string(), labelled: wholeNumber }),
    async handle(moderation, { body: { fromQueue, ...feedback } }) {
      const via = fromQueue ? "queue" : "direct";
      const { action, posts } = await giveLabel(moderation, { ...feedback, source: "moderator", via });
      return { action, labelled: posts };
    },
  }),
  jsonRoute({
    ...admin("DELETE", "labels/:action", "undoLabels", "Takes back the labels of one action"),
    answer: v.object({ undone: wholeNumber }),
    handle: async (moderation, { c }) => ({ undone: await undo(moderation, c.req.param("action") as string) }),
  }),
  jsonRoute({
    ...admin("GET", "comparison", "comparison", "The arms' error rates, and which is better"),
    answer: comparisonSchema,
    async handle({ store, experiment }) {
      const names = experiment.arms.map((arm) => arm.name);
      return compareArms(names, await required(store).readTallies(experiment.name));
    },
  }),
  jsonRoute({
    ...admin("GET", "rules", "rules", "Every rule, newest first"),
    answer: v.object({ rules: v.array(storedRuleSchema) }),
    handle: async (moderation) => ({ rules: await listRules(moderation) }),
  }),
  jsonRoute({
    ...admin("POST", "rules", "addRule", "Adds a rule"),
    problems: { ...NEEDS_DATABASE, 413: "The body is over 2 MB, or there are too many rules." },
    body: v.object({ action: oneOf(RULE_ACTIONS), kind: oneOf(RULE_KINDS), value: name }, objectMessage),
    answer: storedRuleSchema,
    handle: (moderation, { body }) => addRule(moderation, body),
  }),
  jsonRoute({
    ...admin("DELETE", "rules/:id", "deleteRule", "Deletes a rule"),
    problems: { ...NEEDS_DATABASE, 404: "There is no such rule." },
    answer: v.object({ deleted: v.boolean() }),
    async handle(moderation, { c }) {
      if (await deleteRule(moderation, c.req.param("id") as string)) return { deleted: true };
      throw new Problem(404, "There is no such rule.");
    },
  }),
  jsonRoute({
    ...admin(
      "POST",
      "erasures",
      "erase",
      "Erases one blog with its visitors' comments, one account, or one name on one site",
    ),
    body: v.pipe(
      v.object({ blog: v.optional(name), author: v.optional(name), authorId: v.optional(name) }, objectMessage),
      v.metadata({ anyOf: SUBJECTS.map((subject) => ({ required: [subject] })) }),
    ),
    answer: v.object({
      decisions: wholeNumber,
      labels: wholeNumber,
      rules: v.optional(v.pipe(v.array(storedRuleSchema), v.description("These still name the writer."))),
      detail: v.optional(v.string()),
    }),
    async handle(moderation, { body }) {
      const { rules, comments, ...counts } = await erase(moderation, body);
      const detail =
        !body.author && body.blog && comments > 0
          ? `This took the comments that visitors left on the blog too: ${comments}.`
          : undefined;
      return { ...counts, rules: rules.length > 0 ? rules : undefined, detail };
    },
  }),
];
