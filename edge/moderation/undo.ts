import { required } from "../store/store.ts";
import { beginAction } from "./action.ts";
import { learnAfterUndo, learnNow } from "./learn.ts";
import type { Moderation } from "./moderation.ts";
import { reweighWriters } from "./writers/verdict.ts";

/** Takes back every label of one action, and returns how many there were. */
export async function undo(moderation: Moderation, action: string, moderator?: string): Promise<number> {
  const undone = await required(moderation.store).undoLabels(beginAction(moderation, moderator, action));
  if (undone === 0) return 0;
  await learnAfterUndo(moderation);
  await reweighWriters(moderation, required(moderation.store), action);
  return undone;
}

/** Gives the labels of an action that was undone again, under a new one. */
export async function redo(
  moderation: Moderation,
  undone: string,
  moderator?: string,
): Promise<{ action: string; labelled: number }> {
  const [store, given] = [required(moderation.store), beginAction(moderation, moderator)];
  const labelled = await store.redoLabels(undone, given);
  await learnNow(moderation, [], true);
  await reweighWriters(moderation, store, given.action);
  return { action: given.action, labelled };
}
