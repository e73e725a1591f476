/**
 * A row's writer, as `writerHash` gives it. Rows from release 0.1.0 hold a typed name's hash without its site,
 * so a name is read from the subjects, which have both.
 */
export const WRITER = "iif(writer LIKE 'name:%', 'name:' || subjects, writer)";

/** D1 refuses undefined. */
export function statement(db: D1Database, sql: string, ...parameters: unknown[]): D1PreparedStatement {
  return db.prepare(sql).bind(...parameters.map((value) => value ?? null));
}

/** A JSON column's value. */
export function parsed<T>(column: string | null): T | undefined {
  return column === null ? undefined : JSON.parse(column);
}

export async function selectAll<T>(db: D1Database, sql: string, ...parameters: unknown[]): Promise<T[]> {
  return (await statement(db, sql, ...parameters).all<T>()).results;
}

const PAGE_BYTES = 1_000_000;

/** The first rows of `sql`, whose `post`s together fit in a page. `order` repeats its ORDER BY. */
export function pageOf(sql: string, order: string, bytes: number = PAGE_BYTES): string {
  return `SELECT * FROM (
    SELECT *, total(length(post)) OVER (ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (${sql})
  ) WHERE before < ${bytes} ORDER BY ${order}`;
}
