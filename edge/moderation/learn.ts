// When the live layer learns.

import type { StaleQuery } from "../store/lessons.ts";
import type { Store } from "../store/store.ts";
import { required } from "../store/store.ts";
import { teach } from "./live/teach.ts";
import type { Filter, Moderation } from "./moderation.ts";

/** For after labels have changed. They are stored by then, so a failure here only delays their lessons. */
export async function learnNow(moderation: Moderation, query: StaleQuery): Promise<void> {
  const { config, live, defer } = moderation;
  if (!config.liveLearning) return;
  const store = required(moderation.store);
  await teach(moderation, store, query).catch((error) => console.error("could not teach the live layer", error));
  if (live.needsSnapshot) defer(async () => live.needsSnapshot && live.saveSnapshot(store));
}

const SCHEDULED_PIECES = 3;

/** So that a host with few requests catches up too. */
export async function learnOnSchedule(filter: Filter, store: Store): Promise<void> {
  if (!filter.config.liveLearning) return;
  await filter.liveRefresher.reload(store);
  for (let piece = 0; piece < SCHEDULED_PIECES; piece++) await filter.upkeep.runPiece(filter, store);
}
