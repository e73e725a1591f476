// The Node server's runtime in a thread of its own, under a test's control. Its jobs run only when the test says.
import { parentPort, workerData } from "node:worker_threads";
import { serve } from "@hono/node-server";
import { NodeRuntime } from "../../edge/node/runtime.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { validate } from "../../shared/base/validate.ts";
import { loadModel } from "../../shared/model/load.ts";
import { answerControl, state, withFaults } from "./controls.js";

class WatchedDriver extends SqliteDriver {
  get bytes() {
    return state.size ?? super.bytes;
  }

  batch(statements) {
    return withFaults(() => super.batch(statements));
  }
}

const { model, models = {}, config = {}, keys, path, port } = workerData;
const loaded = new Map([[undefined, model], ...Object.entries(models)].map(([name, json]) => [name, loadModel(json)]));
const runtime = new NodeRuntime({
  config: validate(configSchema, config),
  modelOf: (name) => loaded.get(name),
  keys,
  connect: () => new WatchedDriver(path),
});
parentPort.once("message", () => process.exit());
const controls = { finishWork: () => runtime.finishWork(), tick: () => runtime.runDueJob() };
serve(
  {
    hostname: "127.0.0.1",
    port,
    fetch: async (request) => (await answerControl(request, controls)) ?? runtime.fetch(request),
  },
  (address) => parentPort.postMessage(`http://127.0.0.1:${address.port}`),
);
