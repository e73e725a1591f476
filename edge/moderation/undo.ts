import { required } from "../store/store.ts";
import type { Moderation } from "./moderation.ts";

/** Takes back every label of one action, and returns how many there were. */
export async function undo({ store }: Moderation, action: string): Promise<number> {
  return required(store).undoLabels(action);
}
