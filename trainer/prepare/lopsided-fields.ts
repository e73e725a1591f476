// Ham from one export and spam from another differ in which fields they have, and a model would learn that alone.

import type { PostField } from "../../shared/features/fields.ts";
import { FIELDS, readFields } from "../../shared/features/fields.ts";
import type { Label } from "../../shared/post/post.ts";
import { LABELS } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";

export interface LeftOutField extends Record<Label, number> {
  field: PostField;
  /** Otherwise it is only too rare to learn from. */
  isLopsided: boolean;
}

const MIN_POSTS = 5;

/** The least that the share in one class may be, over that in the other. Whether a post has a title or a site is its writer's choice, and so is evidence. */
const leastRatio = (field: PostField): number => (field === "title" || field === "authorUrl" ? 0.1 : 0.5);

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
