// What a host's moderators have said and its writers have done, as an isolate has it.

import type { Post } from "../../shared/post/post.ts";
import { recordKey } from "../../shared/post/writer.ts";
import type { Store } from "../store/store.ts";
import { reportingFailure } from "./defer.ts";
import type { LessonSums } from "./live/sums.ts";
import type { Moderation } from "./moderation.ts";
import type { Refresher } from "./refresher.ts";
import { endsInTime } from "./refresher.ts";
import type { RuleSet } from "./rule-set.ts";
import type { Records } from "./writers/record-reader.ts";
import { RecordReader } from "./writers/record-reader.ts";
import type { RingCounters } from "./writers/rings.ts";

export interface Guidance {
  ruleSet: RuleSet;
  /** These two are absent when the live layer is off. */
  live?: LessonSums;
  rings?: RingCounters;
  /** Those of the posts' writers. Absent if they did not come in time. */
  records?: Records;
  now?: number;
  /** What this isolate has never managed to load. */
  missing: ("rules" | "labels")[];
}

/** In milliseconds, of the 30 seconds that deferred work has. */
const MAX_LATE_WAIT = 10_000;

function refreshersOf({ config, ruleCache, liveRefresher }: Moderation): ["rules" | "labels", Refresher][] {
  const rules: ["rules", Refresher] = ["rules", ruleCache.refresher];
  return config.liveLearning ? [rules, ["labels", liveRefresher]] : [rules];
}

function atHand(moderation: Moderation, records: Records | undefined): Guidance {
  const { config, ruleCache, live, rings } = moderation;
  return {
    ruleSet: ruleCache.rules,
    live: config.liveLearning ? live.sums : undefined,
    rings: config.liveLearning ? rings : undefined,
    records,
    now: moderation.now(),
    missing: refreshersOf(moderation).flatMap(([name, { hasLoaded }]) => (hasLoaded ? [] : name)),
  };
}

const writersOf = (posts: Post[]): string[] => [...new Set(posts.flatMap((post) => recordKey(post) ?? []))];

/** Waits, briefly, for the records of the posts' writers, and for the isolate's copies if they are too old. */
export async function guidanceOf(moderation: Moderation, posts: Post[] = []): Promise<Guidance> {
  const { config, ruleCache, live, rings, recordReader, learner, store, defer } = moderation;
  if (!store) return { ruleSet: ruleCache.rules, missing: [] };
  const [[, wasFresh], records] = await Promise.all([
    Promise.all(refreshersOf(moderation).map(([, one]) => one.ensure(store, defer))),
    recordReader.read(store, writersOf(posts), defer),
    config.liveLearning && rings.refresher.ensure(store, defer),
  ]);
  if (learner.isDue(live) && learner.isNew(live)) {
    // The first request after a deploy waits for the labels that its model did not come with.
    const learning = reportingFailure(learner.work(moderation, store));
    defer(() => learning);
    await endsInTime(learning);
  } else if (wasFresh && learner.isDue(live)) defer(() => learner.work(moderation, store));
  return atHand(moderation, records);
}

/** For after the response, when there is time to wait for what was missing. */
export async function lateGuidance(moderation: Moderation, store: Store, posts: Post[]): Promise<Guidance> {
  const loads = refreshersOf(moderation).map(([, one]) => one.hasLoaded || one.reload(store));
  await endsInTime(Promise.allSettled(loads), MAX_LATE_WAIT);
  return atHand(moderation, await new RecordReader().read(store, writersOf(posts), moderation.defer));
}
