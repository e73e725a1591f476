// What moderation asks of a post's labels.
import type { LabelEntry, NewLabel } from "../store/records.ts";

export function inOrder(history: LabelEntry[]): LabelEntry[] {
  return history.filter(({ undone }) => !undone).sort((a, b) => a.at - b.at || a.seq - b.seq);
}

/**
 * Its source's latest label, if `given` only repeats that. A moderator's on another decision is news for the host, and
 * one on another sender's copy must outlast the first sender's erasure.
 */
export function repeatedLabel(given: NewLabel, history: LabelEntry[]): LabelEntry | undefined {
  const { source, decision, sender } = given;
  const own = inOrder(history).filter((entry) => entry.source === source);
  const latest = own.at(-1);
  const isNews = source === "moderator" && decision && own.every((entry) => entry.decision !== decision);
  const isSame = latest?.label === given.label && latest.via === given.via && (latest.sender ?? sender) === sender;
  return isSame && !isNews ? latest : undefined;
}
