// The Workers that are timed, and their peers.
import { d1Driver } from "../../edge/cloudflare/d1-driver.ts";
import { storeRules } from "../support/full-database.js";
import { migrateD1 } from "../support/migrate.js";
import { bundleWorker, startScript, workerSource } from "../support/worker.js";
import { labelsFor, rulesFor } from "./host.js";
import { modelOf } from "./measure.js";

export const PARSE_ONLY = `import { Hono } from "hono";
  export default new Hono().post("/v1/score", async (c) => c.json({ length: (await c.req.json()).content.length }));`;

/** Inserts `row`, which is one of ours, with each post in it. */
const parseAndInsert = (row) => `import { Hono } from "hono";
  const row = ${JSON.stringify(row)};
  const sql = "INSERT INTO decisions (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => "?")})";
  export default new Hono().post("/v1/score", async (c) => {
    const id = Date.now().toString(16).padStart(12, "0") + crypto.randomUUID().slice(-20);
    await c.env.DB.prepare(sql).bind(...Object.values({ ...row, id, post: JSON.stringify(await c.req.json()) })).run();
    return c.json({ id });
  });`;

/** Answers only once its deferred work is done, or that would pile up unmeasured. */
const finishingFirst = (source) => `${source.replace("export default", "const worker =")}
  export default {
    async fetch(request, env) {
      const deferred = [];
      const response = await worker.fetch(request, env, { waitUntil: (work) => deferred.push(work) });
      for (const work of deferred) await work;
      return response;
    },
  };`;

/** Its `socket` is its own, without miniflare's front Worker. */
export async function start(source, options) {
  const worker = await startScript(await bundleWorker(source), {
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    ...options,
  });
  const db = options?.d1Databases && (await worker.miniflare.getD1Database("DB"));
  if (db) await migrateD1(db);
  return { ...worker, db, socket: (await worker.miniflare.unsafeGetDirectURL()).origin };
}

/** As a host runs it: with D1, all the rules that it may have, a live layer that has learnt, and the shadow arm. */
export async function startAsDeployed(bench, options) {
  const worker = await start(finishingFirst(workerSource({ model: modelOf(bench) })), {
    d1Databases: ["DB"],
    ...options,
  });
  await storeRules(d1Driver(worker.db), rulesFor(bench));
  for (const label of labelsFor(bench)) await worker.feedback(label);
  return worker;
}

export async function startInsertingPeer(ours) {
  const row = await ours.db.prepare("SELECT * FROM decisions WHERE picked IS NULL LIMIT 1").first();
  return start(parseAndInsert(row), { d1Databases: ["DB"] });
}
