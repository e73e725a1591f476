import type { Model } from "../../shared/model/load.ts";
import { WorkspacePool } from "../../shared/wasm/workspace.ts";
import { Experiment } from "../arms/assignment.ts";
import type { Config } from "../settings/config.ts";
import type { Store } from "../store/store.ts";
import type { Defer } from "./defer.ts";
import type { LearningParts } from "./live/learner.ts";
import { Learner } from "./live/learner.ts";
import { LiveCopy } from "./live/live-copy.ts";
import { LogWriter } from "./log-writer.ts";
import { Pruner } from "./prune.ts";
import { Refresher } from "./refresher.ts";
import { RuleCache } from "./rule-cache.ts";
import { RecordReader } from "./writers/record-reader.ts";
import { RingCounters } from "./writers/rings.ts";

/** What lasts from one request to the next. */
export interface Filter extends LearningParts {
  config: Config;
  /** The time of decisions and labels. `replay` has its own. */
  now(): number;
  ruleCache: RuleCache;
  liveRefresher: Refresher;
  learner: Learner;
  logWriter: LogWriter;
  pruner: Pruner;
  recordReader: RecordReader;
  rings: RingCounters;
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
export function modelParts(config: Config, modelOf: ModelOf): Pick<Filter, "experiment" | "learner" | "workspaces"> {
  const experiment = new Experiment(config, modelOf);
  return { experiment, learner: new Learner(experiment), workspaces: new WorkspacePool() };
}

/** The parts that are copies of what one database holds, or wait to be written to it. */
export function storeParts(
  config: Config,
  now: Filter["now"],
): Pick<Filter, "recordReader" | "rings" | "live" | "liveRefresher" | "logWriter" | "pruner" | "ruleCache"> {
  const live = new LiveCopy();
  return {
    live,
    liveRefresher: new Refresher("the live layer", async (store) =>
      live.absorb(await store.lessonChanges(live.through)),
    ),
    logWriter: new LogWriter(),
    pruner: new Pruner(config),
    recordReader: new RecordReader(),
    rings: new RingCounters(now),
    ruleCache: new RuleCache(),
  };
}

/** The default is what fits the 10 ms that a request has on Cloudflare's free plan. */
export function createFilter(
  config: Config,
  modelOf: ModelOf,
  postsAtOnce = 4,
  now = (): number => Date.now(),
): Filter {
  return { config, postsAtOnce, now, ...modelParts(config, modelOf), ...storeParts(config, now) };
}
