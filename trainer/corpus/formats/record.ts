import * as v from "valibot";
import type { Label } from "../../../shared/post/post.ts";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";
import type { Field } from "./columns.ts";
import { findColumns, plainName } from "./columns.ts";
import type { Entry, NamedRecord } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { readLabel } from "./label.ts";
import { toRow } from "./row.ts";
import { APPROVAL, EDITORS_NOTE, NOT_A_POST_TYPE, NOT_PUBLIC, VISITOR_ID } from "./wordpress.ts";

const erasureSchema = v.strictObject({ erased: v.string(), at: v.string() });
/** How databases write an empty cell. */
const NO_VALUE = /^(?:|NULL|\\N)$/;

/** --label is only for a row that says nothing of its own. */
function labelOf(
  { label, approved, status }: Partial<Record<Field, unknown>>,
  where: string,
  options: ReadOptions,
): Label | undefined {
  if (label !== undefined) return readLabel(label, where, options);
  const state = String(approved ?? status ?? "").toLowerCase();
  // WordPress's words also count in a status column, but not its digits.
  if (APPROVAL.has(state) && (approved !== undefined || state.length > 1)) return APPROVAL.get(state);
  return approved === undefined ? options.label : readLabel(approved, where, options);
}

/** The posts of a table, by what its columns are called. */
export async function* entriesOfRecords(
  records: Iterable<NamedRecord> | AsyncIterable<NamedRecord>,
  path: string,
  options: ReadOptions,
): AsyncGenerator<Entry> {
  const read = recordReader(options);
  const unseen = new Map(Object.values(options.column ?? {}).map((name) => [plainName(name), name]));
  let hasPosts = false;
  for await (const named of records) {
    if (unseen.size > 0) for (const name of Object.keys(Object(named.record))) unseen.delete(plainName(name));
    const entry = read(named);
    hasPosts ||= entry !== LEFT_OUT;
    yield entry;
  }
  if (unseen.size > 0 && hasPosts)
    throw new InputError(`${path}: no column is named "${[...unseen.values()][0]}". Check --column.`);
}

function recordReader(options: ReadOptions): (named: NamedRecord) => Entry {
  const columnsByNames = new Map<string, ReturnType<typeof findColumns>>();
  return ({ record, where }) => {
    if (v.is(erasureSchema, record)) return record;
    if (typeof record !== "object" || record === null || Array.isArray(record)) return toRow(null, where);
    const names = Object.keys(record);
    const columns = columnsByNames.get(names.join()) ?? findColumns(names, options);
    columnsByNames.set(names.join(), columns);
    const fields: Partial<Record<Field, unknown>> = {};
    const cell = (name: string): unknown => {
      const value = record[name as keyof object] as unknown;
      return typeof value !== "string" ? (value ?? undefined) : NO_VALUE.test(value.trim()) ? undefined : value.trim();
    };
    for (const [field, name] of Object.entries(columns))
      fields[field as Field] = field === "content" ? record[name as keyof object] : cell(name);
    if (columns.label && fields.label === undefined && !options.column?.label) {
      const other = findColumns(
        names.filter((name) => cell(name) !== undefined),
        options,
      ).label;
      fields.label = other && cell(other);
    }
    const word = (field: Field): string =>
      String(fields[field] ?? "")
        .trim()
        .toLowerCase();
    const isFrom = (field: Field, prefix: string): boolean => plainName(columns[field] ?? "").startsWith(prefix);

    const isWordPressComment = columns.approved !== undefined || isFrom("content", "comment");
    // Moderators delete spam, and it is still what training needs.
    const removedAsSpam =
      /^(?:deleted|trash)$/.test(word("status")) && readLabel(fields.label, where, options) === "spam";
    const unpublished =
      !removedAsSpam && (NOT_PUBLIC.test(word("status")) || (isFrom("status", "post") && word("status") !== "publish"));
    const leftOut =
      NOT_PUBLIC.test(word("approved")) ||
      NOT_A_POST_TYPE.test(word("type")) ||
      (isWordPressComment && word("type") === EDITORS_NOTE);
    if (unpublished || leftOut || fields.password) return LEFT_OUT;
    if (columns.approved && !columns.content)
      throw new InputError(`${where}: no comment_content. Add it to wp-cli's --fields.`);

    const fromWorker = fields.storedAt !== undefined;
    const label = labelOf(fields, where, fromWorker ? {} : options);
    return toRow(
      {
        ...fields,
        label,
        blog: fields.blog ?? options.blog,
        type: fields.type ?? (isWordPressComment ? "comment" : isFrom("content", "post") ? "blog-post" : undefined),
        authorId: word("authorId") === VISITOR_ID && !isFrom("authorId", "author") ? undefined : fields.authorId,
        date:
          typeof fields.date === "number"
            ? new Date(fields.date < 1e11 ? 1000 * fields.date : fields.date).toJSON()
            : fields.date,
        source: fromWorker ? fields.source : undefined,
        withdrawn: (fromWorker && ("withdrawn" in record || "proposedLabel" in record)) || undefined,
      },
      where,
    );
  };
}
