import { required } from "../store/store.ts";
import { beginAction } from "./action.ts";
import { learnNow } from "./learn.ts";
import { STALE_PER_PIECE } from "./live/upkeep.ts";
import type { Moderation } from "./moderation.ts";

/** Takes back every label of one action, and returns how many there were. */
export async function undo(moderation: Moderation, action: string, moderator?: string): Promise<number> {
  const undone = await required(moderation.store).undoLabels(beginAction(moderation, moderator, action));
  if (undone > 0) await learnNow(moderation, { subjects: [], others: STALE_PER_PIECE });
  return undone;
}
