// What a host's moderators have said, as an isolate has it.

import type { Store } from "../store/store.ts";
import { reportingFailure } from "./defer.ts";
import type { LessonSums } from "./live/sums.ts";
import type { Moderation } from "./moderation.ts";
import type { Refresher } from "./refresher.ts";
import { endsInTime } from "./refresher.ts";
import type { RuleSet } from "./rule-set.ts";

export interface Guidance {
  ruleSet: RuleSet;
  /** Absent when the live layer is off. */
  live?: LessonSums;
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
    live: config.liveLearning ? live.sums : undefined,
    missing: refreshersOf(moderation).flatMap(([name, { hasLoaded }]) => (hasLoaded ? [] : name)),
  };
}

/** Waits, briefly, only if the isolate's copies are too old. */
export async function guidanceOf(moderation: Moderation): Promise<Guidance> {
  const { ruleCache, live, learner, store, defer } = moderation;
  if (!store) return { ruleSet: ruleCache.rules, missing: [] };
  const [, wasFresh] = await Promise.all(refreshersOf(moderation).map(([, one]) => one.ensure(store, defer)));
  if (learner.isDue(live) && learner.isNew(live)) {
    // The first request after a deploy waits for the labels that its model did not come with.
    const learning = reportingFailure(learner.work(moderation, store));
    defer(() => learning);
    await endsInTime(learning);
  } else if (wasFresh && learner.isDue(live)) defer(() => learner.work(moderation, store));
  return atHand(moderation);
}

/** For after the response, when there is time to wait for what was missing. */
export async function lateGuidance(moderation: Moderation, store: Store): Promise<Guidance> {
  const loads = refreshersOf(moderation).map(([, one]) => one.hasLoaded || one.reload(store));
  await endsInTime(Promise.allSettled(loads), MAX_LATE_WAIT);
  return atHand(moderation);
}
