import type { Context } from "hono";
import type { AppEnv } from "../env.ts";
import { Problem } from "../problem.ts";

/** Runs work that cannot do without the database, and answers 503 when it is missing or fails. */
export async function withDatabase<T>(c: Context<AppEnv>, work: (db: D1Database) => Promise<T>): Promise<T> {
  if (!c.env.DB) throw new Problem(503, "This route needs a D1 database. Bind one as DB, and apply the migrations.");
  try {
    return await work(c.env.DB);
  } catch (error) {
    if (error instanceof Problem) throw error;
    console.error(error);
    throw new Problem(503, "The database did not answer. Try again.", { headers: { "Retry-After": "30" } });
  }
}

export async function selectAll<T>(db: D1Database, sql: string, ...parameters: unknown[]): Promise<T[]> {
  return (
    await db
      .prepare(sql)
      .bind(...parameters)
      .all<T>()
  ).results;
}

const PAGE_BYTES = 1_000_000;

/** The first rows of `sql`, whose `post`s together fit in a page. `order` repeats its ORDER BY. */
export function pageOf(sql: string, order: string): string {
  return `SELECT * FROM (
    SELECT *, total(length(post)) OVER (ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (${sql})
  ) WHERE before < ${PAGE_BYTES} ORDER BY ${order}`;
}
