// What moderation asks of a post's labels.
import { isUnconfirmed, standingLabel } from "../../shared/post/history.ts";
import type { GivenLabel, LabelEntry } from "../store/records.ts";

export function inOrder<Entry extends LabelEntry>(history: Entry[]): Entry[] {
  return history.filter(({ undone }) => !undone).sort((a, b) => a.at - b.at || a.seq - b.seq);
}

/** The one that the live layer goes by. An unconfirmed label cannot displace another, and so cannot unteach it. */
export function teachingLabel<Entry extends LabelEntry>(history: Entry[]): Entry | undefined {
  const entries = inOrder(history);
  return standingLabel(entries.filter((entry) => !isUnconfirmed(entry))) ?? entries.at(-1);
}

/** Its source's latest label, if `given` only repeats that. A moderator's on another decision is news for the host. */
export function repeatedLabel(
  given: GivenLabel,
  decision: string | undefined,
  history: LabelEntry[],
): LabelEntry | undefined {
  const own = inOrder(history).filter(({ source }) => source === given.source);
  const latest = own.at(-1);
  const isNews = given.source === "moderator" && decision && own.every((entry) => entry.decision !== decision);
  return !isNews && latest?.label === given.label && latest.via === given.via ? latest : undefined;
}
