import type { Model } from "../../shared/model/load.ts";
import { WorkspacePool } from "../../shared/wasm/workspace.ts";
import { Experiment } from "../arms/assignment.ts";
import type { Config } from "../settings/config.ts";
import type { Store } from "../store/store.ts";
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
  store: Store | undefined;
  defer: Defer;
}

/** Gives the model in a named file, or the main model. */
export type ModelOf = (file: string | undefined) => Model | undefined;

/** The parts of a filter that are replaced with its models. The workspaces hold copies of their tables. */
export function modelParts(config: Config, modelOf: ModelOf): Pick<Filter, "experiment" | "upkeep" | "workspaces"> {
  const experiment = new Experiment(config, modelOf);
  return { experiment, upkeep: new Upkeep(experiment), workspaces: new WorkspacePool() };
}

/** The parts that are copies of what one database holds, or wait to be written to it. */
export function storeParts(config: Config): Omit<Filter, "config" | keyof ReturnType<typeof modelParts>> {
  const live = new LiveCopy();
  return {
    live,
    liveRefresher: new Refresher("the live layer", async (store) => live.absorb(await store.liveNews(live.through))),
    logWriter: new LogWriter(),
    pruner: new Pruner(config),
    ruleCache: new RuleCache(),
  };
}

export function createFilter(config: Config, modelOf: ModelOf): Filter {
  return { config, ...modelParts(config, modelOf), ...storeParts(config) };
}
