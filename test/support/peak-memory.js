// node --expose-gc peak-memory.js MODEL NAME...: sends each awkward body to the Worker's app, with something hidden in it.
// Prints, in megabytes, how far the process grew and how much it still holds.
import { readFileSync } from "node:fs";
import { createWorker } from "../../dist/edge.js";
import { AWKWARD_BODIES } from "./awkward-bodies.js";

const HIDDEN = '<u hidden>unseen words <a href="http://h.example">and a link</a></u>';
const MAX_BYTES = 2_097_152;

const [modelPath, ...names] = process.argv.slice(2);
const app = createWorker({ model: JSON.parse(readFileSync(modelPath, "utf8")) });

function bodyOf(name) {
  const json = (bytes) => Buffer.from(JSON.stringify({ content: HIDDEN + AWKWARD_BODIES[name](bytes) }));
  for (let bytes = 2_000_000; ; bytes *= 0.95) {
    const body = json(Math.floor(bytes));
    if (body.length <= MAX_BYTES) return body;
  }
}

async function held() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function send(body) {
  const request = { method: "POST", body, headers: { Authorization: "Bearer key", "Content-Length": body.length } };
  const response = await app.request("/v1/score", request, { SPLOGSIEVE_API_KEY: "key" }, { waitUntil() {} });
  if (response.status !== 200) throw new Error(await response.text());
}

await send(Buffer.from('{"content": "hello"}'));
const bodies = names.map(bodyOf);
const before = { held: await held(), resident: process.memoryUsage.rss() };
for (const body of bodies) {
  await send(body);
  await held();
}
const grew = process.resourceUsage().maxRSS * 1024 - before.resident;
console.log(JSON.stringify({ grew: Math.round(grew / 1e6), kept: Math.round(((await held()) - before.held) / 1e6) }));
