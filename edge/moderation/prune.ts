// How much room the log has.

import { DAY } from "../../shared/base/time.ts";
import type { Config } from "../settings/config.ts";
import type { ModerationStore } from "../store/store.ts";

/** Labels have this much besides, which keeps the default within the free plan's 500 MB. Then they take the log's room. */
const BYTES_FOR_LABELS = 150e6;
/** Held posts are in the log, so it keeps this share of its room whatever the labels take. */
const LEAST_SHARE = 0.1;
/** A flood may fill the database between two scheduled jobs. This far past the limits, a request prunes. */
const OVERSHOOT_BYTES = 20e6;
const MIN_PAUSE = 600_000;

export class Pruner {
  private readonly config: Config;
  private startedAt = -Infinity;

  constructor(config: Config) {
    this.config = config;
  }

  async prune(store: ModerationStore, now: number): Promise<void> {
    const most = this.config.maxLogMegabytes * 1e6;
    this.startedAt = Date.now();
    await store.prune({
      before: now - this.config.retentionDays * DAY,
      roomForLog: (otherBytes) => Math.max(LEAST_SHARE * most, most - Math.max(0, otherBytes - BYTES_FOR_LABELS)),
    });
  }

  async pruneIfFull(store: ModerationStore, storeBytes: number): Promise<void> {
    const isFull = storeBytes > this.config.maxLogMegabytes * 1e6 + BYTES_FOR_LABELS + OVERSHOOT_BYTES;
    if (isFull && Date.now() - this.startedAt > MIN_PAUSE) await this.prune(store, Date.now());
  }
}
