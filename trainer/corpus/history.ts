// How what files and Workers say of a post is added to its history. shared/post/history.ts says which label then stands.
import { fingerprint } from "../../shared/base/hash.ts";
import type { LabelEvent } from "../../shared/post/history.ts";
import { trainingLabel } from "../../shared/post/history.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { postKey } from "../../shared/post/same-post.ts";

/** The `via` of all that format 1 tells of a Worker's labels: the one that stood, at a time that may be another's. */
export const SUMMARY = "summary";
const REMEMBERED_FILES = 8;
const FILE_HASH_DIGITS = 8;

const isFiles = ({ source }: LabelEvent): boolean => source === "file";
const timeOfEvent = ({ at = "" }: LabelEvent): string => at;

export function historyOfRow({ history, label }: Row): LabelEvent[] {
  return history ?? (label ? [{ label, source: "file" }] : []);
}

/**
 * Notes which file gave each label. A file is known by its posts and its own labels, however it is saved.
 * `given` is a label that came from outside it, by a flag or a folder's name, and may be put right the next time.
 */
export function markFile(rows: Row[], given: Label | undefined): void {
  const labelled = rows.filter((row) => row.label && !row.history);
  const keys = labelled.map((row) => postKey(row));
  const said = labelled.map(({ label }, i) => keys[i] + (given ? "" : label));
  const files = [fingerprint(said.join()).slice(0, FILE_HASH_DIGITS)];
  // A file's last word on a post is its only one.
  const last = new Map(labelled.map(({ label }, i) => [keys[i], label]));
  for (const [i, row] of labelled.entries()) row.history = [{ label: last.get(keys[i]), source: "file", files }];
}

/**
 * It is no new event if this file, or the latest file, has said so already. Files do not date their labels, so one that
 * overturns the standing label is dated now, and any other is as old as can be.
 */
function withFileEvent(history: LabelEvent[], event: LabelEvent, now: string): LabelEvent[] {
  const { label, files = [] } = event;
  const own = history.filter(isFiles);
  if (own.findLast((other) => other.files?.some((file) => files.includes(file)))?.label === label) return history;
  const latest = own.at(-1);
  if (latest && latest.label === label) {
    const all = [...new Set([...(latest.files ?? []), ...files])].slice(-REMEMBERED_FILES);
    return history.with(history.indexOf(latest), { ...latest, files: all.length > 0 ? all : undefined });
  }
  const overturns = (trainingLabel(history)?.label ?? label) !== label;
  // This machine's clock may be behind the Worker's.
  const at = overturns ? [now, ...history.map(timeOfEvent)].sort().at(-1) : latest?.at;
  return [...history, { label, source: "file", at: event.at ?? at, files: event.files }];
}

/** Once undone it stays so, which lets exports come in any order. A summary gives way to whatever a Worker says next. */
function withWorkerEvent(history: LabelEvent[], event: LabelEvent): LabelEvent[] {
  const rest = history.filter(({ via }) => via !== SUMMARY);
  if (event.via === SUMMARY && rest.some((other) => !isFiles(other) && timeOfEvent(other) >= timeOfEvent(event)))
    return history;
  const same = rest.findIndex(
    ({ label, source, at }) => label === event.label && source === event.source && at === event.at,
  );
  return same < 0 ? [...rest, event] : rest.with(same, { ...event, undone: event.undone ?? rest[same].undone });
}

/**
 * A site that repeats its label moves that label's time on. A Worker's history is whole, so a site's event that it lacks,
 * though it has a later one of the same kind, is that one as it used to be.
 */
function withoutRepeated(history: LabelEvent[], other: LabelEvent[]): LabelEvent[] {
  return history.filter((event) => {
    const alike = other.filter(
      ({ label, source, via }) => source === "site" && label === event.label && via === event.via,
    );
    const times = event.source === "site" && event.via !== SUMMARY ? alike.map(timeOfEvent) : [];
    return times.includes(timeOfEvent(event)) || !times.some((time) => time > timeOfEvent(event));
  });
}

/** The history after another copy of the post has brought `later`. */
export function joinHistories(earlier: LabelEvent[], later: LabelEvent[], now: string): LabelEvent[] {
  const sorted = (events: LabelEvent[]): LabelEvent[] =>
    events.toSorted((a, b) => Number(timeOfEvent(a) > timeOfEvent(b)) - Number(timeOfEvent(a) < timeOfEvent(b)));
  const fromWorker = withoutRepeated(later, earlier).filter((event) => !isFiles(event));
  const history = sorted(fromWorker.reduce(withWorkerEvent, withoutRepeated(earlier, later)));
  const fromFile = later.findLast(isFiles);
  return fromFile ? sorted(withFileEvent(history, fromFile, now)) : history;
}
