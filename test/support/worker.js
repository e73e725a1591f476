import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { COMPATIBILITY_DATE } from "../../trainer/cloudflare/wrangler.ts";
import { clientOf, KEYS } from "./client.js";

export async function bundleWorker(source) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    format: "esm",
    charset: "utf8",
    conditions: ["workerd"],
    external: ["*.wasm"],
  });
  return outputFiles[0].text;
}

export const workerSource = (options) =>
  `import { createWorker } from "./dist/edge.js"; export default createWorker(${JSON.stringify(options)});`;

/** Runs a Worker on workerd, and talks to it over its socket. */
export async function startScript(script, options = {}) {
  const miniflare = new Miniflare({
    modules: [
      { type: "ESModule", path: "worker.js", contents: script },
      { type: "CompiledWasm", path: "kernel.wasm", contents: readFileSync("dist/kernel.wasm") },
    ],
    compatibilityDate: COMPATIBILITY_DATE,
    host: "127.0.0.1",
    cf: false,
    bindings: KEYS,
    ...options,
  });
  const { origin } = await miniflare.ready.catch(async (error) => {
    await miniflare.dispose().catch(() => {});
    throw error;
  });
  return { ...clientOf(origin), miniflare, stop: () => miniflare.dispose() };
}

export const startWorker = async (worker, options) => startScript(await bundleWorker(workerSource(worker)), options);
