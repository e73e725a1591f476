import * as v from "valibot";
import { timeOfPost } from "../../../shared/post/date.ts";
import type { Label } from "../../../shared/post/post.ts";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";
import type { Field } from "./columns.ts";
import { findColumns, plainName } from "./columns.ts";
import type { Entry, NamedRecord } from "./format.ts";
import { LEFT_OUT, OtherType } from "./format.ts";
import { readLabel } from "./label.ts";
import { erasureSchema, ownFieldsOf, rowFieldsOf } from "./own-fields.ts";
import { badRow, toRow } from "./row.ts";
import { APPROVAL, isVisitorsComment, isWrittenPost, NOT_PUBLIC, VISITOR_ID } from "./wordpress.ts";

/** How databases write an empty cell. */
const NO_VALUE = /^(?:|NULL|\\N)$/;

const SIGNAL_COLUMN = /^(?:signal\.|signals[._: /-])(.+)/i;

/** One record, by what its columns mean. */
class Cells {
  readonly fields: Partial<Record<Field, unknown>> = {};
  readonly columns: Partial<Record<Field, string>>;
  private readonly record: Record<string, unknown>;

  constructor(record: Record<string, unknown>, columns: Cells["columns"], options: ReadOptions) {
    this.record = record;
    this.columns = columns;
    for (const [field, name] of Object.entries(columns))
      this.fields[field as Field] = field === "content" ? record[name] : this.cell(name);
    if (columns.label && this.fields.label === undefined && !options.column?.label) {
      const { label } = findColumns(
        Object.keys(record).filter((name) => this.cell(name) !== undefined),
        options,
      );
      this.fields.label = label && this.cell(label);
    }
  }

  word(field: Field): string {
    const value = this.fields[field] ?? "";
    return typeof value === "object" ? "" : String(value).toLowerCase();
  }

  isFrom(field: Field, prefix: string): boolean {
    return plainName(this.columns[field] ?? "").startsWith(prefix);
  }

  /** An object, or in a table its JSON, or a column for each that is named like `signals.age`. */
  signals(): unknown {
    const columns = Object.keys(this.record).flatMap((column) => {
      const name = SIGNAL_COLUMN.exec(column.trim())?.[1];
      return name ? [[name, this.cell(column)]] : [];
    });
    if (columns.length > 0) return Object.fromEntries(columns);
    const { signals } = this.fields;
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), signals);
    return parsed.success ? parsed.output : signals;
  }

  private cell(name: string): unknown {
    const value = this.record[name];
    if (typeof value !== "string") return value ?? undefined;
    return NO_VALUE.test(value.trim()) ? undefined : value.trim();
  }
}

/** --label is only for a row that says nothing of its own. */
function labelOf(cells: Cells, where: string, options: ReadOptions): Label | undefined {
  const { label, approved } = cells.fields;
  if (label !== undefined) return readLabel(label, where, options);
  const state = cells.word("approved") || cells.word("status");
  // WordPress's words also count in a status column, but not its digits.
  if (APPROVAL.has(state) && (approved !== undefined || state.length > 1)) return APPROVAL.get(state);
  if (approved !== undefined) return readLabel(approved, where, options);
  // Valine publishes every comment, and only its add-ons mark some as spam.
  const isValines = cells.isFrom("author", "nick") && cells.isFrom("id", "objectid") && !state;
  return options.label ?? (isValines ? "ham" : undefined);
}

/** A type counts against a row only in WordPress's own columns: a host may call its posts anything. */
function reasonToLeaveOut(cells: Cells, where: string, options: ReadOptions): Entry | undefined {
  const [status, type] = [cells.word("status"), cells.word("type")];
  // Moderators delete spam, and it is still what training needs.
  const removedAsSpam =
    /^(?:deleted|trash)$/.test(status) &&
    !options.ignoresLabels &&
    readLabel(cells.fields.label, where, options) === "spam";
  const unpublished = NOT_PUBLIC.test(status) || (cells.isFrom("status", "post") && status !== "publish");
  if ((unpublished && !removedAsSpam) || NOT_PUBLIC.test(cells.word("approved")) || cells.fields.password)
    return LEFT_OUT;
  if (cells.columns.approved && !isVisitorsComment(type, options)) return new OtherType(type);
  if (cells.isFrom("type", "post") && cells.isFrom("content", "post") && !isWrittenPost(type, options))
    return new OtherType(type);
  return undefined;
}

function dateOf(date: unknown): unknown {
  if (typeof date === "number")
    return new Date(timeOfPost({ date: String(Math.trunc(date)) })).toJSON() ?? String(date);
  // LeanCloud, where Valine keeps its comments, wraps a date.
  return (date as { iso?: string } | undefined)?.iso ?? date;
}

function entryOf(record: object, cells: Cells, where: string, options: ReadOptions): Entry {
  const { fields, columns } = cells;
  const leftOut = !options.everyRow && reasonToLeaveOut(cells, where, options);
  if (leftOut) return leftOut;
  if (columns.approved && !columns.content)
    throw new InputError(`${where}: no comment_content. Add it to wp-cli's --fields.`);

  const own = ownFieldsOf(record);
  const label = options.ignoresLabels ? undefined : labelOf(cells, where, own.storedAt || own.history ? {} : options);
  const isComment = columns.approved !== undefined || cells.isFrom("content", "comment");
  return toRow(
    {
      ...fields,
      label,
      ...(!options.ignoresLabels && rowFieldsOf(own, label)),
      category: options.ignoresLabels ? undefined : fields.category,
      blog: fields.blog ?? options.blog,
      type: fields.type ?? (isComment ? "comment" : cells.isFrom("content", "post") ? "blog-post" : undefined),
      authorId:
        cells.word("authorId") === VISITOR_ID && !cells.isFrom("authorId", "author") ? undefined : fields.authorId,
      date: dateOf(fields.date),
      signals: cells.signals(),
    },
    where,
  );
}

const NO_PASSWORDS = "without post_password, protected posts cannot be left out. Add it to wp-cli's --fields.";

/** The posts of a table, by what its columns are called. */
export async function* entriesOfRecords(
  records: Iterable<NamedRecord> | AsyncIterable<NamedRecord>,
  path: string,
  options: ReadOptions,
): AsyncGenerator<Entry> {
  const columnsByNames = new Map<string, Cells["columns"]>();
  const unseen = new Map(Object.values(options.column ?? {}).map((name) => [plainName(name), name]));
  let [hasPosts, lacksPasswords] = [false, false];
  for await (const { record, where } of records) {
    if (v.is(erasureSchema, record)) {
      if (!options.everyRow) yield record;
      continue;
    }
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw badRow(where, "this is not an object");
    const names = Object.keys(record);
    const columns = columnsByNames.get(names.join()) ?? findColumns(names, options);
    columnsByNames.set(names.join(), columns);
    if (unseen.size > 0) for (const name of names) unseen.delete(plainName(name));
    const cells = new Cells(record as Record<string, unknown>, columns, options);
    const entry = entryOf(record, cells, where, options);
    hasPosts ||= typeof entry === "object" && "content" in entry;
    lacksPasswords ||= cells.isFrom("content", "post") && cells.isFrom("status", "post") && !columns.password;
    yield entry;
  }
  if (lacksPasswords && !options.everyRow) options.warn?.(`${path}: ${NO_PASSWORDS}`);
  if (unseen.size > 0 && hasPosts)
    throw new InputError(`${path}: no column is named "${[...unseen.values()][0]}". Check --column.`);
}
