import type { GivenLabel } from "../store/records.ts";
import type { LabelTarget } from "../store/reports.ts";
import type { Store } from "../store/store.ts";
import { beginAction } from "./action.ts";
import { learnNow } from "./learn.ts";
import type { Moderation } from "./moderation.ts";
import { reweighWriters } from "./writers/verdict.ts";

/** One action on posts that a moderator has in view. It leaves out any that someone has since labelled the other way. */
export async function labelMany(
  moderation: Moderation,
  store: Store,
  targets: LabelTarget[],
  { moderator, ...label }: Pick<GivenLabel, "label" | "source" | "via" | "moderator">,
  wholeWriters = false,
): Promise<Awaited<ReturnType<Store["labelMany"]>> & { action: string }> {
  const given = { ...beginAction(moderation, moderator), ...label };
  const outcome = await store.labelMany(targets, given, wholeWriters);
  await learnNow(moderation, [], true);
  await reweighWriters(moderation, store, given.action);
  return { action: given.action, ...outcome };
}
