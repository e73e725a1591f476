// What a post's labels come to. The Worker and the corpus both ask here.
import type { Label } from "./post.ts";

/** moderator and site: through a Worker. file: an import. edit: a change made to a corpus file's own `label`. */
export const EVENT_SOURCES = ["moderator", "site", "file", "edit"] as const;
export type EventSource = (typeof EVENT_SOURCES)[number];

/** One label in a post's history, as exports and corpus files write it. Times are in ISO 8601. */
export interface LabelEvent {
  /** An export of format 1 does not say which label was taken back. */
  label?: Label;
  source: EventSource;
  /** Without one, it is older than all that have one. */
  at?: string;
  /** How a Worker was given it, unless directly. */
  via?: string;
  /** When it was taken back. */
  undone?: string;
  /** Hashes of the latest files that said so. */
  files?: string[];
}

export interface RankedLabel {
  source: EventSource;
  via?: string;
  undone?: string | number;
}

/** An Akismet client's "Not spam" or "Spam". Anyone who runs a site can send these, so they train nothing until a moderator agrees. */
export const isUnconfirmed = ({ via }: Pick<RankedLabel, "via">): boolean => via === "proposed" || via === "reported";

/** Nor does the label of one blog's owner, which settles only its own post. */
export const teaches = (label: Pick<RankedLabel, "via">): boolean => !isUnconfirmed(label) && label.via !== "owner";

export function rankOf(event: RankedLabel): number {
  if (isUnconfirmed(event)) return 0;
  return event.source === "moderator" || event.source === "edit" ? 2 : 1;
}

/** Of a history in time order, the latest of the highest rank: a moderator's, then a site's or a file's, then an unconfirmed one. */
export function standingLabel<Event extends RankedLabel>(history: Event[]): Event | undefined {
  let standing: Event | undefined;
  for (const event of history) if (!event.undone && (!standing || rankOf(event) >= rankOf(standing))) standing = event;
  return standing;
}

/** The standing label, if it may train. */
export function trainingLabel<Event extends RankedLabel>(history: Event[]): Event | undefined {
  const standing = standingLabel(history);
  return standing && teaches(standing) ? standing : undefined;
}
