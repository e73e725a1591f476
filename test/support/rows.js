/** Runs a query on `db`, and gives its rows. */
export const rowsOf =
  (db) =>
  async (sql, ...parameters) =>
    (
      await db
        .prepare(sql)
        .bind(...parameters)
        .all()
    ).results;
