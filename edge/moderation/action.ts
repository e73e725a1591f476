import type { Action } from "../store/records.ts";
import type { Filter } from "./moderation.ts";

/** Starts one, or with `action`, its undoing. */
export function beginAction(
  { config, now }: Filter,
  moderator: string | undefined,
  action: string = crypto.randomUUID(),
): Action {
  return { action, at: now(), moderator, notifies: config.webhookUrl !== undefined };
}
