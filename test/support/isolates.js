// Copies of splogsieve on one database, on the runtime that this run of the tests is for.
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { inject } from "vitest";
import { migrate } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { controlledClientOf, KEYS } from "./client.js";
import { folderWith } from "./data.js";

export const { RUNTIME } = process.env;

async function startNodeCluster(workers, { folder = folderWith(), port = 0, keys = KEYS } = {}) {
  const path = join(folder, "splogsieve.sqlite");
  const driver = new SqliteDriver(path);
  await migrate(driver);
  const threads = workers.map(
    (options) => new Worker(inject("nodeIsolate"), { workerData: { ...options, keys, path, port } }),
  );
  const origins = await Promise.all(threads.map(async (thread) => (await once(thread, "message"))[0]));
  const exits = threads.map((thread) => once(thread, "exit"));
  const stop = () => {
    // libsql aborts the whole process if a thread is terminated inside one of its calls.
    for (const thread of threads) thread.postMessage("stop");
    return Promise.all(exits);
  };
  return { origins, driver, path, stop };
}

/** One isolate for each of `workers`. One that has had no request is as new as after a deploy. */
export async function startIsolates(workers, options) {
  const start = RUNTIME === "node" ? startNodeCluster : (await import("./workerd-cluster.js")).startWorkerdCluster;
  const { origins, driver, ...cluster } = await start(workers, options);
  const rows = (sql, ...values) => driver.query({ sql, values });
  const empty = (...tables) => driver.batch(tables.map((table) => ({ sql: `DELETE FROM ${table}`, values: [] })));
  return { ...cluster, isolates: origins.map(controlledClientOf), driver, rows, empty };
}
