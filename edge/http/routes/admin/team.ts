import * as v from "valibot";
import { objectMessage } from "../../../../shared/base/validate.ts";
import { addModerator } from "../../../moderation/team.ts";
import { required } from "../../../store/store.ts";
import { Problem } from "../../problem.ts";
import type { Route } from "../../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../../route.ts";
import { nameSchema } from "../../schemas/fields.ts";
import { moderatorEntries } from "../../schemas/reports.ts";
import { forAdmin } from "./admin-route.ts";

const MAX_NAME = 60;

export const teamRoutes: Route[] = [
  jsonRoute({
    ...forAdmin("GET", "moderators", "moderators", "The team"),
    answer: v.object({ moderators: v.array(v.object(moderatorEntries)) }),
    handle: async ({ store }) => ({ moderators: await required(store).listModerators() }),
  }),
  jsonRoute({
    ...forAdmin("POST", "moderators", "addModerator", "Makes a named key, which is shown only now"),
    // A misspelt `blog` must not give a key for every blog.
    body: v.strictObject(
      {
        name: v.pipe(nameSchema, v.maxLength(MAX_NAME, `must be at most ${MAX_NAME} characters`)),
        blog: v.optional(v.pipe(nameSchema, v.description("The key then reaches only this blog."))),
      },
      (issue) =>
        issue.expected === "never" ? "is not a field of a key, which has name and blog" : objectMessage(issue),
    ),
    answer: v.object({ ...moderatorEntries, key: v.string() }),
    handle: ({ store }, { body }) => addModerator(required(store), body.name, body.blog),
  }),
  jsonRoute({
    ...forAdmin("DELETE", "moderators/:id", "revokeModerator", "Revokes a key at once. Its labels stay"),
    problems: { ...NEEDS_DATABASE, 404: "There is no such moderator." },
    answer: v.object({ deleted: v.boolean() }),
    async handle({ store }, { c }) {
      if (await required(store).deleteModerator(c.req.param("id") as string)) return { deleted: true };
      throw new Problem(404, "There is no such moderator.");
    },
  }),
];
