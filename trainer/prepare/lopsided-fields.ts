// Ham from one export and spam from another differ in which fields they have, and a model would learn that alone.

import type { PostField } from "../../shared/features/fields.ts";
import { FIELDS, readFields } from "../../shared/features/fields.ts";
import { readSignals } from "../../shared/features/partitions/signals.ts";
import type { Label } from "../../shared/post/post.ts";
import { LABELS } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";

export interface LeftOutField extends Record<Label, number> {
  field: PostField;
  /** Otherwise it is only too rare to learn from. */
  isLopsided: boolean;
}

const MIN_POSTS = 5;
const USUAL_RATIO = 0.5;

/** The least that the share in one class may be, over that in the other. Whether a post has a title or a site is its writer's choice, and so is evidence. */
const leastRatio = (field: PostField): number => (field === "title" || field === "authorUrl" ? 0.1 : USUAL_RATIO);

const LAYOUT_TAG = /<\/?(?:p|br|div)\s?\/?>/gi;
const NEARLY_ALL = 0.9;

/** The share of each class in bare paragraph tags, if one export has rendered its posts and the other has not. */
export function lopsidedLayout(labelled: Row[]): Record<Label, number> | undefined {
  const [spam, ham] = LABELS.map((label) => {
    const rows = labelled.filter((row) => row.label === label);
    return rows.filter(({ content }) => content.search(LAYOUT_TAG) >= 0).length / rows.length;
  });
  return Math.max(spam, ham) >= NEARLY_ALL && Math.min(spam, ham) <= 1 - NEARLY_ALL ? { spam, ham } : undefined;
}

export function withoutLayout(row: Row): Row {
  return { ...row, content: row.content.replace(LAYOUT_TAG, "\n") };
}

/** Each signal that enough posts have, with the share of each class that has it. */
export function signalShares(labelled: Row[]): (Record<Label, number> & { name: string; isLopsided: boolean })[] {
  const counts = new Map<string, Record<Label, number>>();
  const all = { spam: 0, ham: 0 };
  for (const row of labelled) {
    all[row.label as Label]++;
    for (const name of new Set(readSignals(row).map(({ name }) => name.toLowerCase()))) {
      const count = counts.get(name) ?? { spam: 0, ham: 0 };
      count[row.label as Label]++;
      counts.set(name, count);
    }
  }
  return [...counts].flatMap(([name, count]) => {
    const [spam, ham] = LABELS.map((label) => count[label] / Math.max(1, all[label]));
    const isLopsided = Math.min(spam, ham) < USUAL_RATIO * Math.max(spam, ham);
    return count.spam + count.ham < MIN_POSTS ? [] : { name, spam, ham, isLopsided };
  });
}

/** With the share of each class that has the field. */
export function fieldsToLeaveOut(labelled: Row[]): LeftOutField[] {
  const byClass = LABELS.map((label) => labelled.filter((row) => row.label === label));
  const check = (field: PostField, has: (row: Row) => unknown): LeftOutField | undefined => {
    const counts = byClass.map((rows) => rows.filter(has).length);
    const [spam, ham] = counts.map((count, i) => count / byClass[i].length);
    if (counts[0] + counts[1] < MIN_POSTS) return { field, spam, ham, isLopsided: false };
    const isLopsided = Math.min(spam, ham) < leastRatio(field) * Math.max(spam, ham);
    return isLopsided ? { field, spam, ham, isLopsided } : undefined;
  };
  const given = FIELDS.flatMap((field) => check(field, (row) => row[field]) ?? []);
  const ignored = given.map(({ field }) => field);
  // These are read for blog posts only, so a class of comments lacks them too.
  const read = (["blog", "url"] as const)
    .filter((field) => !ignored.includes(field))
    .flatMap((field) => check(field, (row) => readFields(row, ignored)[field]) ?? []);
  return [...given, ...read];
}
