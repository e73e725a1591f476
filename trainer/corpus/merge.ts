import type { Row } from "../../shared/post/row.ts";
import { postKeys } from "../../shared/post/same-post.ts";

/** The row that stands when `later` is the same post as `earlier`. Only its label can change, so its side of a split never does. */
function settle(earlier: Row, later: Row, now: string): Row {
  const { label, source, storedAt, withdrawn } = later;
  const category = later.category ?? earlier.category;
  if (withdrawn) return earlier.source ? { ...earlier, label: undefined, source: undefined } : earlier;
  if (!label) return earlier;
  // A Worker's export repeats all its labels, so an old one must not undo a newer correction from a file.
  if (source && earlier.labelledAt && (storedAt ?? "") < earlier.labelledAt) return earlier;
  if (label === earlier.label) return { ...earlier, category, source: earlier.source && source };
  return { ...earlier, label, category, source, labelledAt: source ? undefined : now };
}

/** One row for each post, in the order first seen. The latest label wins. */
export function mergeRows(rows: Row[], now: string = new Date().toISOString()): Row[] {
  const merged = new Map<string, Row>();
  for (const [i, key] of postKeys(rows).entries()) {
    const earlier = merged.get(key);
    merged.set(key, earlier ? settle(earlier, rows[i], now) : rows[i]);
  }
  return [...merged.values()];
}
