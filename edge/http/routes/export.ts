import * as v from "valibot";
import { validate } from "../../../shared/base/validate.ts";
import { EXPORT_CURSOR, EXPORT_START } from "../../store/reports.ts";
import { required } from "../../store/store.ts";
import type { Route } from "../route.ts";
import { NEEDS_DATABASE } from "../route.ts";
import { wholeInQuery } from "../schemas/fields.ts";

const querySchema = v.object({
  after: v.optional(v.pipe(v.string(), v.regex(EXPORT_CURSOR, "must come from a Link header")), EXPORT_START),
  limit: v.optional(wholeInQuery(1, 1000), 500),
  unlabelledDays: v.optional(wholeInQuery(0, 3650), 0),
});

const JSON_LINES = "application/x-ndjson";

export const exportRoute: Route = {
  method: "GET",
  path: "/v1/labels",
  operationId: "labels",
  summary: "Training rows and erasures as JSON Lines, paged by a Link header",
  keys: ["SPLOGSIEVE_ADMIN_KEY"],
  query: querySchema,
  response: { [JSON_LINES]: v.string() },
  headers: { Link: 'The next page, as rel="next", if there is one.' },
  problems: NEEDS_DATABASE,
  async respond(c, { store }) {
    const query = validate(querySchema, c.req.query());
    const { lines, after } = await required(store).exportPage(query);
    if (after) {
      const next = new URL(c.req.url);
      // Behind a proxy that ends TLS, a link that said http would have the key sent in the clear.
      if (c.req.header("X-Forwarded-Proto") === "https") next.protocol = "https:";
      next.searchParams.set("after", after);
      c.header("Link", `<${next}>; rel="next"`);
    }
    return c.body(lines.map((line) => `${line}\n`).join(""), 200, { "Content-Type": `${JSON_LINES}; charset=utf-8` });
  },
};
