import retry from "p-retry";

/**
 * A row's writer, as `writerHash` gives it. Rows from release 0.1.0 hold a typed name's hash without its site,
 * so a name is read from the subjects, which have both.
 */
export const WRITER = "iif(writer LIKE 'name:%', 'name:' || subjects, writer)";

/** The labels on the post whose key is `postKey`, which is SQL, as a JSON list of `fields` in time order. */
export function historyOf(postKey: string, fields: string[] = ["label", "source", "via", "undone"]): string {
  return `(SELECT json_group_array(json_object(${fields.map((field) => `'${field}', ${field}`).join(", ")})) FROM (
    SELECT ${fields.join(", ")} FROM labels WHERE post_key = ${postKey} ORDER BY at, seq))`;
}

/** A row without its nulls, and with the columns named in `json` parsed. */
export function fromRow<T>(row: object, json: string[] = []): T {
  const given = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, json.includes(name) ? JSON.parse(value) : value])) as T;
}

export const iso = (time: number): string => new Date(time).toISOString();

/** D1 refuses undefined. */
export function statement(db: D1Database, sql: string, ...parameters: unknown[]): D1PreparedStatement {
  return db.prepare(sql).bind(...parameters.map((value) => value ?? null));
}

/** A JSON column's value. */
export function parsed<T>(column: string | null): T | undefined {
  return column === null ? undefined : JSON.parse(column);
}

/** D1 tries a read again by itself, but never a write. So whatever goes through here must be safe to run twice. */
const RETRIES = {
  retries: 3,
  minTimeout: 40,
  factor: 3,
  randomize: true,
  // A statement that SQLite refuses, or one past the plan's limits, would only be refused again.
  shouldRetry: ({ error }: { error: Error }): boolean =>
    !/SQLITE_(?!BUSY)|exceeded .*(?:daily|DB size)/i.test(error.message),
};

export function transaction<T>(db: D1Database, statements: D1PreparedStatement[]): Promise<D1Result<T>[]> {
  return retry(() => db.batch<T>(statements), RETRIES);
}

export function run<T>(db: D1Database, sql: string, ...parameters: unknown[]): Promise<D1Result<T>> {
  return retry(() => statement(db, sql, ...parameters).all<T>(), RETRIES);
}

export async function selectAll<T>(db: D1Database, sql: string, ...parameters: unknown[]): Promise<T[]> {
  return (await run<T>(db, sql, ...parameters)).results;
}

const PAGE_BYTES = 1_000_000;

/** The first rows of `sql`, whose `post`s together fit in a page. `order` repeats its ORDER BY. */
export function pageOf(sql: string, order: string, bytes: number = PAGE_BYTES): string {
  return `SELECT * FROM (
    SELECT *, total(length(post)) OVER (ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (${sql})
  ) WHERE before < ${bytes} ORDER BY ${order}`;
}
