// Getting values into statements, and rows out of them.
import type { Sql } from "sql-template-tag";
import sql, { join, raw } from "sql-template-tag";
import type { Driver } from "../../driver.ts";
import type { OneBlog } from "../../records.ts";
import { BRIEF_LENGTHS } from "../../reports.ts";

/** For `IN`. A list travels as one JSON array, since a statement on D1 takes 100 parameters. */
export const list = (values: unknown[]): Sql => sql`(SELECT value FROM json_each(${JSON.stringify(values)}))`;

/** Of a row with a sender, which begins with its blog's hash. */
export const isOn = (blog: OneBlog): Sql => sql`substr(sender, 1, 16) IN (${join(blog)})`;

/** Of a label: it was given with a key for that blog. */
export const byOwner = (blog: OneBlog): Sql => sql`(source = 'site' AND moderator IS NOT NULL AND ${isOn(blog)})`;

/** Runs a batch, and gives the rows of its last statement. */
export const lastOf = async <Row>(db: Driver, statements: Sql[]): Promise<Row[]> =>
  (await db.batch<Row>(statements))[statements.length - 1];

/** A row without its nulls, and with the columns named in `json` parsed. */
export function fromRow<T>(row: object, json: string[] = []): T {
  const given = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, json.includes(name) ? JSON.parse(value) : value])) as T;
}

export const iso = (time: number): string => new Date(time).toISOString();

export const PAGE_CHARACTERS = 1_000_000;

/** The first rows of `rows`, whose `post`s together fit in a page. `order` repeats its ORDER BY. */
export function pageOf(rows: Sql, order: string, characters: number = PAGE_CHARACTERS): Sql {
  return sql`SELECT * FROM (
    SELECT *, total(length(post)) OVER (ORDER BY ${raw(order)} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (${rows})
  ) WHERE before < ${characters} ORDER BY ${raw(order)}`;
}

/** Enough of a post for a row in a list. */
export const BRIEF_POST: Sql = sql`json_replace(post, '$.content', substr(post ->> 'content', 1, ${raw(String(BRIEF_LENGTHS.content))}),
  '$.title', substr(post ->> 'title', 1, ${raw(String(BRIEF_LENGTHS.title))}))`;
