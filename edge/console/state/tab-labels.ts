// The labels that this tab has given, which show at once, and until a list that has them is loaded.
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { changes } from "./saving.ts";
import { SharedValue } from "./shared-value.ts";

export interface TabLabel {
  label: Label;
  /** As a value of `changes`. */
  savedBy: number;
}

/** A post, with the value that `changes` had when it was asked for. */
export type ListedPost = QueueItem & { asOf?: number };

/** By the post's key. */
export const tabLabels: SharedValue<ReadonlyMap<string, TabLabel>> = new SharedValue<ReadonlyMap<string, TabLabel>>(
  new Map(),
);

export function showLabel(keys: string[], label: Label): TabLabel {
  const given = { label, savedBy: Infinity };
  tabLabels.set(new Map([...tabLabels.value, ...keys.map((key) => [key, given] as const)]));
  return given;
}

export function noteSaved(given: TabLabel): void {
  given.savedBy = changes.value + 1;
}

/** A later label on the same post stays. */
export function hideLabel(given: TabLabel, keys?: string[]): void {
  tabLabels.set(
    new Map([...tabLabels.value].filter(([key, other]) => other !== given || (keys && !keys.includes(key)))),
  );
}

export function newerLabel({ key, asOf = 0 }: ListedPost): Label | undefined {
  const given = tabLabels.value.get(key);
  return given && given.savedBy > asOf ? given.label : undefined;
}
