// The Node server with no socket, on a database and a clock of its own.
import { join } from "node:path";
import type { ModelOf } from "../../edge/moderation/moderation.ts";
import { migrate } from "../../edge/node/migrations.ts";
import { NodeRuntime } from "../../edge/node/runtime.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import type { Config } from "../../edge/settings/config.ts";
import type { Store } from "../../edge/store/store.ts";
import { createStore } from "../../edge/store/store.ts";
import type { Post } from "../../shared/post/post.ts";
import { shortened } from "../../shared/post/same-post.ts";
import type { ServedResult } from "../../shared/scoring/result.ts";
import { temporaryFolder } from "../base/output.ts";
import type { Server } from "../server/calls.ts";
import { call } from "../server/calls.ts";

export interface InProcess {
  server: Server;
  store: Store;
  now(): number;
  /** Each of these is over once its deferred work is. */
  score(post: Post, time: number): Promise<ServedResult>;
  label(labels: { post: Post }[]): Promise<void>;
  useModels(modelOf: ModelOf): Promise<void>;
}

const KEY = "replay";

export async function startInProcess(config: Config, modelOf: ModelOf, start: number): Promise<InProcess> {
  let time = start;
  const driver = new SqliteDriver(join(temporaryFolder(), "replay.sqlite"));
  driver.exec("PRAGMA synchronous = OFF");
  await migrate(driver);
  const runtime = new NodeRuntime({
    // Nothing leaves the process, and the verdicts are the real ones.
    config: { ...config, webhookUrl: undefined, observeOnly: false },
    modelOf,
    keys: { SPLOGSIEVE_API_KEY: KEY, SPLOGSIEVE_ADMIN_KEY: KEY, SPLOGSIEVE_AKISMET_KEY: KEY },
    connect: () => driver,
    now: () => time,
  });
  const server: Server = {
    url: "http://replay/",
    keys: [KEY],
    fetch: (url, init) => runtime.fetch(new Request(url, init)),
  };
  const post = async (path: string, body: object): Promise<ServedResult> => {
    const { text } = await call(server, path, "json", body);
    await runtime.finishWork();
    return JSON.parse(text);
  };
  await runtime.load(Infinity);
  return {
    server,
    store: createStore(driver),
    now: () => time,
    score(given, at) {
      time = Math.max(time + 1, at);
      return post("v1/score", shortened(given));
    },
    async label(labels) {
      for (const given of labels) {
        time++;
        await post("v1/feedback", { ...given, post: shortened(given.post) });
      }
      await runtime.runDueJob();
    },
    async useModels(models) {
      runtime.useModels(models);
      await runtime.load(Infinity);
    },
  };
}
