// What a post's labels come to.
import type { GivenLabel, LabelEntry } from "../store/records.ts";

type Dated = Pick<LabelEntry, "at" | "seq">;

const latestFirst = (a: Dated, b: Dated): number => b.at - a.at || b.seq - a.seq;
const weakness = ({ source, via }: GivenLabel): number => 2 * Number(source === "site") + Number(via === "proposed");

/** A moderator's before a site's, a mere proposal last, then the latest. */
export function standingLabel(history: LabelEntry[]): LabelEntry | undefined {
  return history.filter(({ undone }) => !undone).sort((a, b) => weakness(a) - weakness(b) || latestFirst(a, b))[0];
}

/** Whether `given` only repeats its source's latest label. */
export function isRepeat(given: GivenLabel, history: LabelEntry[]): boolean {
  const [latest] = history.filter(({ undone, source }) => !undone && source === given.source).sort(latestFirst);
  return latest?.label === given.label && latest.via === given.via;
}
