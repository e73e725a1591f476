import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { COMPATIBILITY_DATE } from "../../trainer/cloudflare/wrangler.ts";
import { clientOf, KEYS } from "./client.js";
import { migrate } from "./migrate.js";
import { rowsOf } from "./rows.js";
import { bundleWorker, workerSource } from "./worker.js";

/** Lets a test move the isolate's clock, break its database, wait for its deferred work and count the rows that it reads. */
const controlled = (source) => `${source.replace("export default", "const worker =")}
  const state = { skew: 0, d1: "up", delay: 0, failures: [], size: undefined, rowsRead: 0, rowsWritten: 0, queries: 0, pending: 0 };
  const realNow = Date.now;
  Date.now = () => realNow() + state.skew;
  async function through(run) {
    if (state.d1 === "down") throw new Error("D1 is down");
    if (state.d1 === "slow") await new Promise((done) => setTimeout(done, 600000));
    if (state.delay) await scheduler.wait(state.delay);
    const fails = state.failures.shift();
    if (fails === "before") throw new Error("Network connection lost.");
    const result = await run();
    if (fails === "after") throw new Error("Network connection lost.");
    state.queries++;
    for (const { meta } of [result].flat()) {
      state.rowsRead += meta.rows_read;
      state.rowsWritten += meta.rows_written;
      meta.size_after = state.size ?? meta.size_after;
    }
    return result;
  }
  const watch = (real) => ({ real, bind: (...values) => watch(real.bind(...values)), all: () => through(() => real.all()), run: () => through(() => real.run()), first: (column) => real.first(column) });
  export default {
    async fetch(request, env, context) {
      if (new URL(request.url).pathname === "/control") {
        const change = await request.json();
        while (state.pending > 0 && state.d1 !== "slow") await scheduler.wait(2);
        const before = { ...state };
        Object.assign(state, change, { skew: state.skew + (change.skew ?? 0), rowsRead: 0, rowsWritten: 0, queries: 0 });
        return Response.json(before);
      }
      const DB = { prepare: (sql) => watch(env.DB.prepare(sql)), batch: (list) => through(() => env.DB.batch(list.map(({ real }) => real))) };
      if (new URL(request.url).pathname === "/scheduled") return Response.json((await worker.scheduled({ scheduledTime: Date.now(), ...(await request.json()) }, { ...env, DB })) ?? {});
      const counted = state.d1 !== "slow";
      const waitUntil = (work) => { state.pending += counted; context.waitUntil(work.finally(() => { state.pending -= counted; })); };
      return worker.fetch(request, { ...env, DB }, { waitUntil });
    },
  };`;

/** One isolate for each of `workers`, all on one database. One that has had no request is as new as after a deploy. */
export async function startIsolates(workers, { migrations, ...runtime } = {}) {
  const scripts = await Promise.all(workers.map((options) => bundleWorker(controlled(workerSource(options)))));
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    cf: false,
    ...runtime,
    workers: scripts.map((contents, i) => ({
      name: `isolate${i}`,
      modules: [
        { type: "ESModule", path: "worker.js", contents },
        { type: "CompiledWasm", path: "kernel.wasm", contents: readFileSync("dist/kernel.wasm") },
      ],
      compatibilityDate: COMPATIBILITY_DATE,
      bindings: KEYS,
      d1Databases: { DB: "shared" },
      unsafeDirectSockets: [{ host: "127.0.0.1" }],
    })),
  });
  const db = await miniflare.getD1Database("DB", "isolate0");
  await migrate(db, migrations);
  const isolates = await Promise.all(
    workers.map(async (_, i) => {
      const client = clientOf((await miniflare.unsafeGetDirectURL(`isolate${i}`)).origin);
      const control = async (change = {}) => (await client.send("POST", "/control", change)).json();
      const runSchedule = async (cron) => {
        const response = await client.send("POST", "/scheduled", { cron });
        if (!response.ok) throw new Error(await response.text());
      };
      return { ...client, control, runSchedule };
    }),
  );
  return { isolates, db, rows: rowsOf(db), miniflare, stop: () => miniflare.dispose() };
}
