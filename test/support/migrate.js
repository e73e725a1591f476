import { unstable_splitSqlQuery as splitSql } from "wrangler";
import { LIST_APPLIED, upgradeScript } from "../../edge/node/migrations.ts";

export const runScript = (db, script) => db.batch(splitSql(script).map((sql) => db.prepare(sql)));

export async function migrateD1(db) {
  const [, { results }] = await db.batch(LIST_APPLIED.map((sql) => db.prepare(sql)));
  const script = upgradeScript(results.map(({ name }) => name));
  if (script) await runScript(db, script);
}
