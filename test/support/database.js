import { expect } from "vitest";
import { modelJson } from "./data.js";
import { migrate } from "./migrate.js";
import { rowsOf } from "./rows.js";
import { bundleWorker, startScript, workerSource } from "./worker.js";

/** A Worker on workerd with a migrated D1. `wrap` may rewrite its source. */
export async function startWithDatabase(options = {}, wrap = (source) => source, runtime = {}) {
  const worker = await startScript(await bundleWorker(wrap(workerSource({ model: modelJson(), ...options }))), {
    d1Databases: ["DB"],
    unsafeTriggerHandlers: true,
    ...runtime,
  });
  const db = await worker.miniflare.getD1Database("DB");
  await migrate(db);
  const rows = rowsOf(db);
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
    async clear() {
      const empty = (tables) => db.batch(tables.map((table) => db.prepare(`DELETE FROM ${table}`)));
      await empty(["labels", "decisions", "lessons", "stale_subjects", "other_identities"]);
      // An erasure makes the isolate read what has become of the lessons.
      await worker.admin("POST", "erasures", { author: "nobody at all" });
      await empty(["erasures", "erased_posts"]);
    },
  };
}
