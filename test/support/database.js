import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { unstable_splitSqlQuery as splitSql } from "wrangler";
import { modelJson } from "./data.js";
import { bundleWorker, startScript, workerSource } from "./worker.js";

/** A Worker on workerd with a migrated D1. `wrap` may rewrite its source. */
export async function startWithDatabase(options = {}, wrap = (source) => source, runtime = {}) {
  const worker = await startScript(await bundleWorker(wrap(workerSource({ model: modelJson(), ...options }))), {
    d1Databases: ["DB"],
    unsafeTriggerHandlers: true,
    ...runtime,
  });
  const db = await worker.miniflare.getD1Database("DB");
  for (const name of readdirSync("edge/migrations").sort()) {
    await db.batch(splitSql(readFileSync(`edge/migrations/${name}`, "utf8")).map((sql) => db.prepare(sql)));
  }
  const rows = async (sql, ...parameters) =>
    (
      await db
        .prepare(sql)
        .bind(...parameters)
        .all()
    ).results;
  const logged = (decision) =>
    expect.poll(() => rows("SELECT id FROM decisions WHERE id = ?", decision), { timeout: 20_000 }).toHaveLength(1);
  return {
    ...worker,
    db,
    rows,
    logged,
    async scoreAndLog(post, query) {
      const result = await worker.score(post, query);
      await logged(result.decision);
      return result;
    },
    clear: () => db.batch(["decisions", "labels", "erasures"].map((table) => db.prepare(`DELETE FROM ${table}`))),
  };
}
