import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readRows } from "../../trainer/corpus/read.ts";
import { API_KEY } from "../support/client.js";
import { inspectorOf } from "../support/inspector.js";
import { bundleWorker, startScript, workerSource } from "../support/worker.js";
import { command, median, modelOf, report, seconds, textsOfSize, times } from "./measure.js";

const PARSE_ONLY = `import { Hono } from "hono";
  export default new Hono().post("/v1/score", async (c) => c.json({ length: (await c.req.json()).content.length }));`;

/** Reports the time spent inside the Worker, which local workerd measures and Cloudflare's does not. */
const timed = (source) => `${source.replace("export default", "const worker =")}
  export default {
    async fetch(request, env, context) {
      const loaded = new Request(request, { body: await request.arrayBuffer() });
      const start = performance.now();
      const response = await worker.fetch(loaded, env, context);
      return Response.json({ status: response.status, ms: performance.now() - start });
    },
  };`;

const bodiesOf = (texts) => texts.map((content) => JSON.stringify({ content }));

async function millisecondsInside(worker, body) {
  const { status, ms } = await (await worker.post("/v1/score", body)).json();
  if (status !== 200) throw new Error(`the Worker answered ${status}`);
  return ms;
}

/** At miniflare's address, whose front Worker slows every script alike, and at the Worker's own socket. */
async function requestsPerSecond(script, bodies, scratch) {
  const worker = await startScript(script, { unsafeDirectSockets: [{ host: "127.0.0.1" }] });
  const [list, lua] = [join(scratch, "bodies.jsonl"), join(scratch, "post.lua")];
  writeFileSync(list, bodies.join("\n"));
  writeFileSync(
    lua,
    `local requests, next = {}, 0
     function init() for body in io.lines("${list}") do
       table.insert(requests, wrk.format("POST", "/v1/score", { Authorization = "Bearer ${API_KEY}" }, body))
     end end
     function request() next = next % #requests + 1; return requests[next] end`,
  );
  const load = (origin) => {
    const { stdout } = command("wrk", ["-t1", "-c8", "-d2s", "-s", lua, origin]);
    if (stdout.includes("Non-2xx")) throw new Error(`some requests failed:\n${stdout}`);
    return Number(/Requests\/sec:\s+(\S+)/.exec(stdout)[1]);
  };
  const origins = [worker.origin, (await worker.miniflare.unsafeGetDirectURL()).origin];
  load(worker.origin);
  const rates = origins.map((origin) => median([load(origin), load(origin), load(origin)]));
  await worker.stop();
  return rates;
}

export async function worker(bench) {
  const source = workerSource({ model: modelOf(bench) });
  const [ours, timedOurs, parseOnly] = await Promise.all([source, timed(source), PARSE_ONLY].map(bundleWorker));
  report("size", `${(gzipSync(ours).length / 1e6).toFixed(2)} MB gzipped`);

  const bodies = bodiesOf(textsOfSize(bench.test, 3500, 300));
  const baseline = await requestsPerSecond(parseOnly, bodies, bench.scratch);
  const rate = await requestsPerSecond(ours, bodies, bench.scratch);
  for (const [i, where] of ["miniflare's address", "the Worker's own socket"].entries()) {
    report(
      `3.5 KB posts at ${where}`,
      `${rate[i].toFixed(0)} requests/s against ${baseline[i].toFixed(0)} for parsing only: ${times(rate[i] / baseline[i])}`,
    );
  }

  const japanese = (await readRows(["fixtures"])).filter(({ id }) => id.startsWith("ja-ham"));
  const samples = [
    ["the corpus", bench.test],
    ["the Japanese fixtures", japanese],
  ];
  const startUps = [];
  for (const [name, rows] of samples) {
    const firsts = [];
    for (const body of bodiesOf(textsOfSize(rows, 3500, 5))) {
      let running;
      const start = (script) =>
        seconds(async () => {
          running = await startScript(script);
        });
      const bare = await start(parseOnly);
      await running.stop();
      startUps.push(1000 * ((await start(timedOurs)) - bare));
      firsts.push(await millisecondsInside(running, body));
      await running.stop();
    }
    report(`first request, from ${name}`, `median ${median(firsts)} ms, most ${Math.max(...firsts)} ms`);
  }
  report("start-up, beyond the parse-only Worker's", `${median(startUps).toFixed(0)} ms`);

  const running = await startScript(timedOurs, { inspectorPort: 0 });
  for (const body of bodies) await millisecondsInside(running, body);
  for (const [name, rows] of samples) {
    const spent = [];
    for (const body of bodiesOf(textsOfSize(rows, 50_000, 60))) spent.push(await millisecondsInside(running, body));
    const sorted = spent.toSorted((a, b) => a - b);
    report(`50 KB posts, from ${name}`, `median ${median(spent)} ms, 90th percentile ${sorted[54]} ms`);
  }
  const inspector = await inspectorOf(running.miniflare);
  report("memory after all of these", `${(await inspector.megabytes()).toFixed(0)} MB`);
  inspector.close();
  await running.stop();
}
