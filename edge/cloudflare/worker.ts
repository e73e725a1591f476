import type { Hono } from "hono";
import { validate } from "../../shared/base/validate.ts";
import type { Model } from "../../shared/model/load.ts";
import { loadModel } from "../../shared/model/load.ts";
import { createApp } from "../app.ts";
import type { AppEnv, Runtime } from "../http/context.ts";
import { runDueJob } from "../jobs.ts";
import { reportingFailure } from "../moderation/defer.ts";
import type { Filter } from "../moderation/moderation.ts";
import { createFilter } from "../moderation/moderation.ts";
import { warmUp } from "../moderation/warm-up.ts";
import type { ConfigInput } from "../settings/config.ts";
import { configSchema } from "../settings/config.ts";
import type { Keys } from "../settings/keys.ts";
import type { Store } from "../store/store.ts";
import { createStore } from "../store/store.ts";
import { d1Driver } from "./d1-driver.ts";

export interface WorkerOptions {
  /** The main model file, parsed. */
  model: unknown;
  /** Other parsed model files, under the names that the arms give. */
  models?: Record<string, unknown>;
  /** `splogsieve.json`, parsed. */
  config?: ConfigInput | object;
}

interface Bindings extends Keys {
  DB?: D1Database;
}

export type WorkerApp = Hono<AppEnv> & {
  scheduled(controller: { scheduledTime: number }, env: Bindings): Promise<void>;
};

function filterFor({ model, models = {}, config = {} }: WorkerOptions): Filter {
  const loaded = new Map<unknown, Model>();
  return createFilter(validate(configSchema, config), (file) => {
    if (file !== undefined && !Object.hasOwn(models, file)) return undefined;
    const json = file === undefined ? model : models[file];
    if (!loaded.has(json)) loaded.set(json, loadModel(json));
    return loaded.get(json);
  });
}

/** An isolate's requests all come with the same binding. */
const stores = new WeakMap<D1Database, Store>();

function storeOf(db: D1Database): Store {
  if (!stores.has(db)) stores.set(db, createStore(d1Driver(db)));
  return stores.get(db) as Store;
}

/** Call it at the top level of the Worker: a bad model or setting then stops start-up, and Cloudflare refuses the deploy. */
export function createWorker(options: WorkerOptions): WorkerApp {
  const filter = filterFor(options);
  const boundTo = (env: Bindings = {}): Omit<Runtime, "defer"> => ({
    filter,
    store: env.DB && storeOf(env.DB),
    keys: env,
  });
  const app = createApp((c) => ({
    ...boundTo(c.env),
    defer: (work) =>
      c.executionCtx.waitUntil(reportingFailure(new Promise((resolve) => setTimeout(resolve)).then(work))),
  }));
  warmUp(filter);
  // Hono builds its router on the first match.
  app.router.match("POST", "/v1/score");
  const scheduled: WorkerApp["scheduled"] = ({ scheduledTime }, env) => runDueJob(boundTo(env), scheduledTime);
  return Object.assign(app, { scheduled });
}
