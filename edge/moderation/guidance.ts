// What a host's moderators have said, as an isolate has it.

import type { Store } from "../store/store.ts";
import type { LiveCopy } from "./live/live-copy.ts";
import type { Moderation } from "./moderation.ts";
import type { Refresher } from "./refresher.ts";
import type { RuleSet } from "./rule-set.ts";

export interface Guidance {
  ruleSet: RuleSet;
  /** Absent when the live layer is off. */
  live?: LiveCopy;
  /** What this isolate has never managed to load. */
  missing: ("rules" | "labels")[];
}

/** In milliseconds, of the 30 seconds that deferred work has. */
const MAX_LATE_WAIT = 10_000;

function refreshersOf({ config, ruleCache, liveRefresher }: Moderation): ["rules" | "labels", Refresher][] {
  const rules: ["rules", Refresher] = ["rules", ruleCache.refresher];
  return config.liveLearning ? [rules, ["labels", liveRefresher]] : [rules];
}

function atHand(moderation: Moderation): Guidance {
  const { config, ruleCache, live } = moderation;
  return {
    ruleSet: ruleCache.rules,
    live: config.liveLearning ? live : undefined,
    missing: refreshersOf(moderation).flatMap(([name, { hasLoaded }]) => (hasLoaded ? [] : name)),
  };
}

/** Waits, briefly, only if the isolate's copies are too old. */
export async function guidanceOf(moderation: Moderation): Promise<Guidance> {
  const { ruleCache, live, upkeep, store, defer } = moderation;
  if (!store) return { ruleSet: ruleCache.rules, missing: [] };
  const [, wasFresh] = await Promise.all(refreshersOf(moderation).map(([, one]) => one.ensure(store, defer)));
  // A request that has loaded the copy has spent its time.
  if (wasFresh && upkeep.isDue(live)) defer(() => upkeep.runPiece(moderation, store));
  return atHand(moderation);
}

/** For after the response, when there is time to wait for what was missing. */
export async function lateGuidance(moderation: Moderation, store: Store): Promise<Guidance> {
  const loads = refreshersOf(moderation).map(([, one]) => one.hasLoaded || one.reload(store));
  await Promise.race([Promise.allSettled(loads), new Promise((resolve) => setTimeout(resolve, MAX_LATE_WAIT))]);
  return atHand(moderation);
}
