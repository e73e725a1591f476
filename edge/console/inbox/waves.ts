import { areNearCopies } from "../../../shared/text/likeness.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";

function belongsWith(first: QueueItem, item: QueueItem): boolean {
  if (first.verdict !== item.verdict || first.label !== item.label) return false;
  return (
    first.key === item.key || Boolean(first.likeness && item.likeness && areNearCopies(first.likeness, item.likeness))
  );
}

/** Each post joins the first wave whose first post it resembles. A chain of slight changes would join unlike posts. */
export function wavesOf(items: QueueItem[]): QueueItem[][] {
  const waves: QueueItem[][] = [];
  for (const item of items) waves.find(([first]) => belongsWith(first, item))?.push(item) ?? waves.push([item]);
  return waves;
}
