// What the Worker gets from Cloudflare, for one Node process: a store, deferred work, and a filter that can take new models.
import { setImmediate as nextTurn } from "node:timers/promises";
import { createApp } from "../app.ts";
import type { Runtime } from "../http/context.ts";
import { runDueJob } from "../jobs.ts";
import { reportingFailure } from "../moderation/defer.ts";
import { learnWhile } from "../moderation/learn.ts";
import { Learner } from "../moderation/live/learner.ts";
import type { Filter, ModelOf } from "../moderation/moderation.ts";
import { createFilter, modelParts, storeParts } from "../moderation/moderation.ts";
import type { Config } from "../settings/config.ts";
import type { Keys } from "../settings/keys.ts";
import type { Store } from "../store/store.ts";
import { createStore } from "../store/store.ts";
import type { SqliteDriver } from "./sqlite-driver.ts";

export interface NodeOptions {
  config: Config;
  modelOf: ModelOf;
  keys: Keys;
  /** Opens the database, which is migrated. */
  connect(): SqliteDriver;
  now?(): number;
}

/** Requests wait meanwhile, for about a twentieth of a second. */
const POSTS_AT_ONCE = 100;

export class NodeRuntime {
  private readonly app = createApp(() => this.current());
  private readonly pending = new Set<Promise<unknown>>();
  private readonly keys: Keys;
  private readonly connect: NodeOptions["connect"];
  private driver: SqliteDriver;
  private store: Store;
  private filter: Filter;

  constructor({ config, modelOf, keys, connect, now }: NodeOptions) {
    this.keys = keys;
    this.connect = connect;
    this.driver = connect();
    this.store = createStore(this.driver);
    this.filter = createFilter(config, modelOf, POSTS_AT_ONCE, now);
  }

  get modelId(): string {
    return this.filter.experiment.mainModel.file.id;
  }

  /** A request counts as work until it is answered, since its caller may have hung up. */
  fetch(request: Request): Promise<Response> {
    return this.track(Promise.resolve(this.app.fetch(request)));
  }

  /** Reads the rules and all that labels have taught, and for up to `time` milliseconds learns them again for a new model. */
  async load(time: number): Promise<void> {
    const deadline = performance.now() + time;
    const { filter, store } = this;
    await filter.ruleCache.refresher.reload(store);
    await learnWhile(filter, store, () => filter.live.isBehind || performance.now() < deadline);
  }

  /** Requests that have begun finish with the old models. */
  useModels(modelOf: ModelOf): void {
    this.filter = { ...this.filter, ...modelParts(this.filter.config, modelOf) };
  }

  runDueJob(): Promise<void> {
    return this.track((async () => runDueJob(this.current(), this.filter.now()))());
  }

  async finishWork(): Promise<void> {
    while (this.pending.size > 0) await Promise.allSettled(this.pending);
  }

  async close(): Promise<void> {
    await this.finishWork();
    this.driver.close();
  }

  private reconnectIfRestored(): void {
    if (!this.driver.wasRestored) return;
    this.driver = this.connect();
    this.store = createStore(this.driver);
    this.filter = {
      ...this.filter,
      ...storeParts(this.filter.config, this.filter.now),
      learner: new Learner(this.filter.experiment),
    };
  }

  private current(): Runtime {
    try {
      this.reconnectIfRestored();
    } catch (error) {
      // Verdicts go on without the database.
      console.error("could not read the database", error);
    }
    const { filter, store, keys } = this;
    return { filter, store, keys, defer: (work) => void this.track(reportingFailure(nextTurn().then(work))) };
  }

  private track<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => this.pending.delete(work);
    this.pending.add(work);
    work.then(forget, forget);
    return work;
  }
}
