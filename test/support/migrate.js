import { readdirSync, readFileSync } from "node:fs";
import { unstable_splitSqlQuery as splitSql } from "wrangler";

export const MIGRATION_NAMES = readdirSync("edge/migrations").sort();

export async function migrate(db, names = MIGRATION_NAMES) {
  for (const name of names)
    await db.batch(splitSql(readFileSync(`edge/migrations/${name}`, "utf8")).map((sql) => db.prepare(sql)));
}
