import * as v from "valibot";
import { unicodeHost } from "../../../../shared/base/unicode-host.ts";
import { normalisedRule } from "../../../moderation/rule-values.ts";
import { addRule, deleteRule } from "../../../moderation/rules.ts";
import { postsMatching } from "../../../moderation/search.ts";
import type { Rule } from "../../../store/records.ts";
import { required } from "../../../store/store.ts";
import { Problem } from "../../problem.ts";
import type { Route } from "../../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../../route.ts";
import { queuePageEntries } from "../../schemas/posts.ts";
import { newRuleSchema, ruleEntries, storedRuleSchema } from "../../schemas/rules.ts";
import { forTeam } from "./admin-route.ts";

const PREVIEWED = 100;

export function withUnicode<T extends Rule>(rule: T): T & { unicode?: string } {
  return { ...rule, unicode: rule.kind === "host" ? unicodeHost(rule.value) : undefined };
}

export const ruleRoutes: Route[] = [
  jsonRoute({
    ...forTeam("GET", "rules", "rules", "Every rule, newest first"),
    answer: v.object({ rules: v.array(storedRuleSchema) }),
    handle: async ({ store }) => ({ rules: (await required(store).listRules()).map(withUnicode) }),
  }),
  jsonRoute({
    ...forTeam("POST", "rules", "addRule", "Adds a rule, or changes the note or the expiry that is given"),
    problems: { ...NEEDS_DATABASE, 413: "The body is over 2 MB, or there are too many rules." },
    body: newRuleSchema,
    answer: storedRuleSchema,
    handle: async (moderation, { body, c }) =>
      withUnicode(await addRule(moderation, { ...body, by: c.get("moderator") })),
  }),
  jsonRoute({
    ...forTeam(
      "POST",
      "rules/preview",
      "previewRule",
      "The rule as it would be kept, and a page of the logged posts that it matches",
    ),
    query: v.object({ after: v.optional(v.string()) }),
    body: newRuleSchema,
    answer: v.object({ rule: v.object(ruleEntries), ...queuePageEntries }),
    async handle(moderation, { body, query }) {
      const rule = moderation.workspaces.lend((workspace) => normalisedRule(body, workspace));
      return {
        rule: withUnicode(rule),
        ...(await postsMatching(moderation, rule, { ...query, limit: PREVIEWED })),
      };
    },
  }),
  jsonRoute({
    ...forTeam("DELETE", "rules/:id", "deleteRule", "Deletes a rule"),
    problems: { ...NEEDS_DATABASE, 404: "There is no such rule." },
    answer: v.object({ deleted: v.boolean() }),
    async handle(moderation, { c }) {
      if (await deleteRule(moderation, c.req.param("id") as string)) return { deleted: true };
      throw new Problem(404, "There is no such rule.");
    },
  }),
];
