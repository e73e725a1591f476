import type { Model } from "../../shared/model/load.ts";
import { WorkspacePool } from "../../shared/wasm/workspace.ts";
import { Experiment } from "../arms/assignment.ts";
import type { Config } from "../settings/config.ts";
import type { ModerationStore } from "../store/store.ts";
import type { Defer } from "./defer.ts";
import type { Learner } from "./live/learner.ts";
import { LiveCopy } from "./live/live-copy.ts";
import { Upkeep } from "./live/upkeep.ts";
import { LogWriter } from "./log-writer.ts";
import { Pruner } from "./prune.ts";
import { Refresher } from "./refresher.ts";
import { RuleCache } from "./rule-cache.ts";

/** What lasts from one request to the next. */
export interface Filter extends Learner {
  config: Config;
  ruleCache: RuleCache;
  liveRefresher: Refresher;
  upkeep: Upkeep;
  logWriter: LogWriter;
  pruner: Pruner;
}

/** What each function of this folder is given. */
export interface Moderation extends Filter {
  /** Without one, posts are scored and nothing is remembered. */
  store: ModerationStore | undefined;
  defer: Defer;
}

/** `modelOf` gives the model in a named file, or the main model. */
export function createFilter(config: Config, modelOf: (file: string | undefined) => Model | undefined): Filter {
  const experiment = new Experiment(config, modelOf);
  const live = new LiveCopy();
  return {
    config,
    experiment,
    live,
    liveRefresher: new Refresher("the live layer", async (store) => live.absorb(await store.liveNews(live.through))),
    upkeep: new Upkeep(experiment),
    logWriter: new LogWriter(),
    pruner: new Pruner(config),
    ruleCache: new RuleCache(),
    workspaces: new WorkspacePool(),
  };
}
