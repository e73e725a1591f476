import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { d1Driver } from "../../edge/cloudflare/d1-driver.ts";
import { COMPATIBILITY_DATE } from "../../trainer/cloudflare/wrangler.ts";
import { KEYS } from "./client.js";
import { migrateD1 } from "./migrate.js";
import { bundleWorker } from "./worker.js";

const sourceFor = (options) =>
  `import { controlledWorker } from "./test/support/workerd-isolate.js"; export default controlledWorker(${JSON.stringify(options)});`;

/** With a `folder`, the database lies where `serve --runtime workerd` keeps it. */
export async function startWorkerdCluster(workers, { folder, port, keys = KEYS, ...more } = {}) {
  const scripts = await Promise.all(workers.map((options) => bundleWorker(sourceFor(options))));
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    cf: false,
    d1Persist: folder && join(folder, "v3/d1"),
    ...more,
    workers: scripts.map((contents, i) => ({
      name: `isolate${i}`,
      modules: [
        { type: "ESModule", path: "worker.js", contents },
        { type: "CompiledWasm", path: "kernel.wasm", contents: readFileSync("dist/kernel.wasm") },
      ],
      compatibilityDate: COMPATIBILITY_DATE,
      bindings: keys,
      d1Databases: { DB: "local" },
      unsafeDirectSockets: [{ host: "127.0.0.1", port }],
    })),
  });
  const db = await miniflare.getD1Database("DB", "isolate0");
  await migrateD1(db);
  const urls = await Promise.all(workers.map((_, i) => miniflare.unsafeGetDirectURL(`isolate${i}`)));
  return {
    origins: urls.map(({ origin }) => origin),
    driver: d1Driver(db),
    miniflare,
    stop: () => miniflare.dispose(),
  };
}
