// `serve`, as one Node process.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelOf } from "../../edge/moderation/moderation.ts";
import { listen, NodeRuntime } from "../../edge/node/server.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { armModelPaths, readConfig } from "../base/config-file.ts";
import { readModel } from "../base/model-file.ts";
import { tell } from "../base/terminal.ts";
import type { ListenAddress } from "./address.ts";
import { checkAddress, originOf } from "./address.ts";
import { greeting } from "./greeting.ts";
import { localKeys } from "./local-keys.ts";
import { retrainNightly } from "./nightly.ts";
import { requireDistinctKeys, webhookSecretFor } from "./secrets.ts";
import { aboutDatabase, DATABASE, openDatabase, stateFolder } from "./state-folder.ts";

export interface ServeOptions extends ListenAddress {
  model: string;
  config?: string;
  retrain?: boolean;
  corpus: string;
}

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** In milliseconds. */
const LOOK_EVERY = 500;

/** By the name that an arm gives, or none for the main model. */
type ModelPaths = [name: string | undefined, path: string][];

async function readModels(paths: ModelPaths): Promise<ModelOf> {
  const models = new Map(await Promise.all(paths.map(async ([name, path]) => [name, await readModel(path)] as const)));
  return (name) => models.get(name);
}

function versionOf(paths: ModelPaths): string {
  const files = paths.map(([, path]) => statSync(path, { throwIfNoEntry: false }));
  return files.map((file) => `${file?.ino} ${file?.size} ${file?.ctimeMs}`).join();
}

/** Takes up a model file once it has been replaced and has stopped changing. One that cannot be read changes nothing. */
async function followModels(runtime: NodeRuntime, paths: ModelPaths, first: string): Promise<never> {
  for (let [read, seen] = [first, first]; ; ) {
    await sleep(LOOK_EVERY, undefined, { ref: false });
    try {
      const before = seen;
      seen = versionOf(paths);
      if (seen === read || seen !== before) continue;
      read = seen;
      runtime.useModels(await readModels(paths));
      tell(`Now serving model ${runtime.modelId}.`);
    } catch (error) {
      tell(`Still serving model ${runtime.modelId}. ${(error as Error).message}`);
    }
  }
}

async function start({
  model,
  config: configPath,
  retrain,
  corpus,
  ...address
}: ServeOptions): Promise<() => Promise<void>> {
  requireDistinctKeys();
  const config = await readConfig(configPath);
  const paths: ModelPaths = [[undefined, model], ...armModelPaths(config, configPath)];
  const version = versionOf(paths);
  const modelOf = await readModels(paths);
  const secret = webhookSecretFor(config);
  await checkAddress(address);
  const keys = localKeys(stateFolder());
  (await openDatabase().catch((error) => Promise.reject(aboutDatabase(DATABASE, error)))).close();
  const runtime = new NodeRuntime({
    config,
    modelOf,
    keys: Object.fromEntries([...keys.map(({ name, value }) => [name, value]), ...secret]),
    connect: () => new SqliteDriver(DATABASE),
  });
  const stop = await listen(runtime, address.host, address.port);
  followModels(runtime, paths, version);
  if (retrain) retrainNightly([originOf(address), "--corpus", corpus, "--model", model], keys[1].value);
  tell(greeting(originOf(address), runtime.modelId, keys));
  return stop;
}

/** Runs until the process is told to stop. Starting is a function apart, so that nothing here keeps the first model alive. */
export async function serveOnNode(options: ServeOptions): Promise<void> {
  const told = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  // A file that may grow no further is a full disk. A library's exit hook would make it the end of the process.
  process.on("SIGXFSZ", () => {});
  const stop = await start(options);
  await told;
  await stop();
}
