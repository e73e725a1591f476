import * as v from "valibot";
import { FieldError } from "../../../shared/base/validate.ts";
import { listWriters, reportOnWriter } from "../../moderation/writers/reports.ts";
import { required } from "../../store/store.ts";
import type { Route } from "../route.ts";
import { jsonRoute, NEEDS_DATABASE } from "../route.ts";
import { flagInQuery, nameSchema, wholeInQuery } from "../schemas/fields.ts";
import { ringSchema, writerPageSchema, writerVerdictSchema } from "../schemas/writers.ts";
import { forTeam } from "./admin/admin-route.ts";

const only = (description: string) => v.optional(v.pipe(flagInQuery, v.description(description)));

export const writerRoutes: Route[] = [
  jsonRoute({
    method: "GET",
    path: "/v1/standing",
    operationId: "standing",
    summary: "The verdict on one blog or account, from the posts that it has sent so far",
    keys: ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "moderator"],
    problems: NEEDS_DATABASE,
    query: v.object({ blog: v.optional(nameSchema), authorId: v.optional(nameSchema) }),
    answer: writerVerdictSchema,
    handle(moderation, { query: { blog, authorId } }) {
      if (blog && !authorId) return reportOnWriter(moderation, { blog });
      if (authorId && !blog) return reportOnWriter(moderation, { authorId });
      throw new FieldError("blog", 'or "authorId" is required, and not both');
    },
  }),
  jsonRoute({
    ...forTeam("GET", "writers", "writers", "Blogs and accounts, the most suspect first"),
    query: v.object({
      after: v.optional(
        v.pipe(v.string(), v.regex(/^(?:suspects|others) -?[\d.]+ \S+$/, "must be the `next` of a page")),
      ),
      limit: v.optional(wholeInQuery(1, 100), 25),
      suspect: only("Only those that are more likely spam than not, and are not yet judged as a whole."),
      new: only("Only those first seen within a week."),
      allowed: only("Only those that had a post allowed within a day."),
    }),
    answer: writerPageSchema,
    handle: (moderation, { query }) => listWriters(moderation, query),
  }),
  jsonRoute({
    ...forTeam("GET", "rings", "rings", "The latest rings, those with the most posts still to label first"),
    answer: v.object({ rings: v.array(ringSchema) }),
    handle: async ({ store }) => ({ rings: await required(store).listRings() }),
  }),
];
