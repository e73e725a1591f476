// What a post's labels come to.
import type { GivenLabel, LabelEntry } from "../store/records.ts";

type Dated = Pick<LabelEntry, "at" | "seq">;

const latestFirst = (a: Dated, b: Dated): number => b.at - a.at || b.seq - a.seq;
const weakness = ({ source, via }: GivenLabel): number => 2 * Number(source === "site") + Number(via === "proposed");

/** A moderator's before a site's, a mere proposal last, then the latest. */
export function standingLabel<Entry extends LabelEntry>(history: Entry[]): Entry | undefined {
  return history.filter(({ undone }) => !undone).sort((a, b) => weakness(a) - weakness(b) || latestFirst(a, b))[0];
}

/** Anyone who runs a site can send these, sploggers included. */
export function isUnconfirmed({ via }: GivenLabel): boolean {
  return via === "proposed" || via === "reported";
}

/** The one that the live layer goes by. An unconfirmed label cannot displace another, and so cannot unteach it. */
export function teachingLabel<Entry extends LabelEntry>(history: Entry[]): Entry | undefined {
  const standing = history.filter(({ undone }) => !undone);
  return standingLabel(standing.filter((entry) => !isUnconfirmed(entry))) ?? standing.sort(latestFirst)[0];
}

/** Whether `given` only repeats its source's latest label. */
export function isRepeat(given: GivenLabel, history: LabelEntry[]): boolean {
  const [latest] = history.filter(({ undone, source }) => !undone && source === given.source).sort(latestFirst);
  return latest?.label === given.label && latest.via === given.via;
}
