import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { readRows } from "../../trainer/corpus/read.ts";
import { API_KEY } from "../support/client.js";
import { inspectorOf } from "../support/inspector.js";
import { bundleWorker, startScript, workerSource } from "../support/worker.js";
import { alternate, median, modelOf, report, seconds, textsOfSize } from "./measure.js";
import { PARSE_ONLY, start, startAsDeployed, startInsertingPeer } from "./workers.js";

const LONG_POSTS = 100;

/** Gives what measures a Worker's requests a second. */
function loadOf({ test, scratch }) {
  const [list, lua] = [join(scratch, "bodies.jsonl"), join(scratch, "post.lua")];
  writeFileSync(
    list,
    textsOfSize(test, 3500, 300)
      .map((content) => `${JSON.stringify({ content })}\n`)
      .join(""),
  );
  writeFileSync(
    lua,
    `local requests, next = {}, 0
     function init() for body in io.lines("${list}") do
       table.insert(requests, wrk.format("POST", "/v1/score", { Authorization = "Bearer ${API_KEY}" }, body))
     end end
     function request() next = next % #requests + 1; return requests[next] end`,
  );
  return async ({ socket }) => {
    const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c8", "-d2s", "-s", lua, socket]);
    if (stdout.includes("Non-2xx")) throw new Error(`some requests failed:\n${stdout}`);
    return Number(/Requests\/sec:\s+(\S+)/.exec(stdout)[1]);
  };
}

export async function compareRates(bench, name, ours, startPeer) {
  const load = loadOf(bench);
  for (let warming = 0; warming < 2; warming++) await load(ours);
  const peer = await startPeer();
  await load(peer);
  const rates = await alternate(bench.rounds ?? 5, { ours: () => load(ours), peer: () => load(peer) });
  const [own, theirs] = ["ours", "peer"].map((one) => rates.median(one).toFixed(0));
  report(`3.5 KB posts, ${name}`, `${own} requests/s against ${theirs}: ${rates.ratio("ours", "peer")}`);
  await peer.stop();
}

async function startUp(bench) {
  const model = modelOf(bench);
  const arms = [
    { name: "today", weight: 1 },
    { name: "next", model: "next.json", weight: 0 },
  ];
  const sources = {
    bare: PARSE_ONLY,
    one: workerSource({ model }),
    two: workerSource({ model, models: { "next.json": model }, config: { arms } }),
  };
  const measures = {};
  for (const [name, source] of Object.entries(sources)) {
    const script = await bundleWorker(source);
    if (name === "one") report("size", `${(gzipSync(script).length / 1e6).toFixed(2)} MB gzipped`);
    measures[name] = async () => {
      const starting = startScript(script);
      const spent = await seconds(() => starting);
      await (await starting).stop();
      return 1000 * spent;
    };
  }
  const times = await alternate(bench.rounds ?? 5, measures);
  const beyond = (name) => (times.median(name) - times.median("bare")).toFixed(0);
  report(
    "start-up, beyond the parse-only Worker's",
    `${beyond("one")} ms with one model, ${beyond("two")} ms with two`,
  );
}

async function longPosts(bench, worker) {
  const inspector = await inspectorOf(worker.miniflare);
  const japanese = (await readRows(["fixtures"])).filter(({ id }) => id.startsWith("ja-ham"));
  for (const [name, rows] of Object.entries({ "the corpus": bench.test, "the Japanese fixtures": japanese })) {
    const texts = textsOfSize(rows, 50_000, LONG_POSTS);
    for (const content of texts.slice(0, 20)) await worker.score({ content });
    const spent = [];
    for (const content of texts) spent.push(await inspector.milliseconds(() => worker.score({ content })));
    const last = spent.toSorted((a, b) => a - b)[Math.ceil(0.99 * LONG_POSTS) - 1];
    report(
      `50 KB posts, from ${name}`,
      `CPU: median ${median(spent).toFixed(0)} ms, 99th percentile ${last.toFixed(0)} ms`,
    );
  }
  report("memory after all of these", `${(await inspector.megabytes()).toFixed(0)} MB`);
  inspector.close();
}

export async function worker(bench) {
  await startUp(bench);
  const bare = await start(workerSource({ model: modelOf(bench) }));
  await compareRates(bench, "no database", bare, () => start(PARSE_ONLY));
  await bare.stop();
  const deployed = await startAsDeployed(bench, { inspectorPort: 0 });
  await compareRates(bench, "with D1 and everything on", deployed, () => startInsertingPeer(deployed));
  await longPosts(bench, deployed);
  await deployed.stop();
}
