import type { Row } from "../../shared/post/row.ts";
import { subjectKeys } from "../../shared/post/subjects.ts";

/** A Worker's record that a blog or an author, known by a hash, was erased at a time. */
export interface Erasure {
  erased: string;
  at: string;
}

export interface Corpus {
  rows: Row[];
  erasures: Erasure[];
}

/** Drops the rows of erased writers, but for those that a Worker stored afterwards. */
export function applyErasures(entries: (Row | Erasure)[]): Corpus {
  const latest = new Map<string, string>();
  for (const entry of entries)
    if ("erased" in entry && entry.at > (latest.get(entry.erased) ?? "")) latest.set(entry.erased, entry.at);
  const isErased = (row: Row): boolean =>
    latest.size > 0 &&
    subjectKeys(row).some((key) => latest.has(key) && (row.storedAt ?? "") <= (latest.get(key) as string));
  return {
    rows: entries.filter((entry): entry is Row => !("erased" in entry) && !isErased(entry)),
    erasures: Array.from(latest, ([erased, at]) => ({ erased, at })),
  };
}
