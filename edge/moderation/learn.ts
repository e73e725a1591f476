// When the live layer learns.

import type { Store } from "../store/store.ts";
import { required } from "../store/store.ts";
import { teach } from "./live/learner.ts";
import type { Filter, Moderation } from "./moderation.ts";

/** For after labels have changed. They are stored by then, so a failure here only delays their lessons. */
export async function learnNow(moderation: Moderation, subjects: string[], others = false): Promise<void> {
  const { config, live, defer } = moderation;
  if (!config.liveLearning) return;
  const store = required(moderation.store);
  await teach(moderation, store, subjects, others).catch((error) =>
    console.error("could not teach the live layer", error),
  );
  if (live.needsSnapshot) defer(async () => live.needsSnapshot && live.saveSnapshot(store));
}

/** For after labels were taken back: later ones may have leant on them. */
export async function learnAfterUndo(moderation: Moderation): Promise<void> {
  await learnNow(moderation, [], true);
  if (moderation.config.liveLearning)
    await moderation.learner
      .work(moderation, required(moderation.store))
      .catch((error) => console.error("could not learn again", error));
}

/** So that a host with few requests catches up too. It stops when nothing is left, or `goesOn` says no. */
export async function learnWhile(filter: Filter, store: Store, goesOn: (rounds: number) => boolean): Promise<void> {
  if (!filter.config.liveLearning) return;
  await filter.liveRefresher.reload(store);
  for (let rounds = 0; filter.learner.isDue(filter.live) && goesOn(rounds); rounds++)
    await filter.learner.work(filter, store);
}
