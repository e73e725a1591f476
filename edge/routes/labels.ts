import { Hono } from "hono";
import * as v from "valibot";
import { validate } from "../../shared/validate.ts";
import { requireKey } from "../auth.ts";
import type { AppEnv } from "../env.ts";
import { withDatabase } from "../store/database.ts";
import { CURSOR, exportPage } from "../store/export.ts";

function whole(least: number, most: number): v.GenericSchema<string, number> {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(
    v.string(),
    v.digits(message),
    v.transform(Number),
    v.minValue(least, message),
    v.maxValue(most, message),
  );
}

const querySchema = v.object({
  after: v.optional(v.pipe(v.string(), v.regex(CURSOR, "must come from a Link header")), "e:"),
  limit: v.optional(whole(1, 1000), "500"),
  unlabelledDays: v.optional(whole(0, 3650), "0"),
});

export const labelRoutes: Hono<AppEnv> = new Hono<AppEnv>().get(
  "/v1/labels",
  requireKey("SPLOGSIEVE_ADMIN_KEY"),
  async (c) => {
    const query = validate(querySchema, c.req.query());
    const { lines, after } = await withDatabase(c, (db) =>
      exportPage(db, query.after, query.limit, query.unlabelledDays),
    );
    if (after) {
      const next = new URL(c.req.url);
      next.searchParams.set("after", after);
      c.header("Link", `<${next}>; rel="next"`);
    }
    return c.body(lines.map((line) => `${line}\n`).join(""), 200, {
      "Content-Type": "application/x-ndjson; charset=utf-8",
      "Cache-Control": "no-store",
    });
  },
);
