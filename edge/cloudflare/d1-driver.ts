import retry from "p-retry";
import type { Sql } from "sql-template-tag";
import type { Driver } from "../store/driver.ts";

/** D1 tries a read again by itself, but never a write. */
const RETRIES = {
  retries: 3,
  minTimeout: 40,
  factor: 3,
  randomize: true,
  // A statement that SQLite or the plan refuses would be refused again, and a database under strain needs less load.
  shouldRetry: ({ error }: { error: Error }): boolean => !/SQLITE_(?!BUSY)|exceeded|overloaded/i.test(error.message),
};

export function d1Driver(db: D1Database): Driver {
  const prepare = ({ sql, values }: Sql): D1PreparedStatement =>
    db.prepare(sql).bind(...values.map((value) => value ?? null));
  function rowsOf<Row>({ results, meta }: D1Result<Row>): Row[] {
    driver.bytes = meta.size_after;
    return results;
  }
  const driver = {
    bytes: 0,
    query: async <Row>(statement: Sql) => rowsOf(await retry(() => prepare(statement).all<Row>(), RETRIES)),
    batch: async <Row>(statements: Sql[]) =>
      (await retry(() => db.batch<Row>(statements.map(prepare)), RETRIES)).map(rowsOf),
  };
  return driver;
}
