import type { Model } from "../../shared/model/load.ts";
import { WorkspacePool } from "../../shared/wasm/workspace.ts";
import { Experiment } from "../arms/assignment.ts";
import type { Config } from "../settings/config.ts";
import type { ModerationStore } from "../store/store.ts";
import type { Defer } from "./defer.ts";
import { RuleCache } from "./rule-cache.ts";

/** What lasts from one request to the next. */
export interface Filter {
  config: Config;
  experiment: Experiment;
  ruleCache: RuleCache;
  workspaces: WorkspacePool;
}

/** What each function of this folder is given. */
export interface Moderation extends Filter {
  /** Without one, posts are scored and nothing is remembered. */
  store: ModerationStore | undefined;
  defer: Defer;
}

/** `modelOf` gives the model in a named file, or the main model. */
export function createFilter(config: Config, modelOf: (file: string | undefined) => Model | undefined): Filter {
  return {
    config,
    experiment: new Experiment(config, modelOf),
    ruleCache: new RuleCache(),
    workspaces: new WorkspacePool(),
  };
}
