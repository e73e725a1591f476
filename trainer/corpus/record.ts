import * as v from "valibot";
import { type Label, MAX_BODY_BYTES, type Row, rowSchema } from "../../shared/post.ts";
import { FieldError, validate } from "../../shared/validate.ts";
import { InputError } from "../errors.ts";
import { type Field, findColumns, plainName, readLabel } from "./columns.ts";
import type { Erasure } from "./erasures.ts";
import type { Entry, ReadOptions } from "./options.ts";

const erasureSchema = v.strictObject({ erased: v.string(), at: v.string() });
/** How databases write an empty cell. */
const NO_VALUE = /^(?:|NULL|\\N)$/;
const NOT_PUBLIC = /^(?:draft|auto-draft|private|future|trash|post-trashed|inherit|deleted)$/;
const NOT_A_POST = /^(?:attachment|revision|nav_menu_item|custom_css|customize_changeset|wp_\w+)$/;

export function toRow(record: unknown, where: string): Row {
  let row: Row;
  try {
    row = validate(rowSchema, record);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    throw new InputError(
      `${where}: ${error.message}. A row looks like {"label": "spam", "content": "…"}; --column maps other names.`,
    );
  }
  const bytes = Buffer.byteLength(row.content) + Buffer.byteLength(row.title ?? "");
  if (bytes > MAX_BODY_BYTES)
    throw new InputError(
      `${where}: the post has ${bytes} bytes, and the limit is ${MAX_BODY_BYTES}. Shorten or remove it.`,
    );
  return row;
}

/** WordPress's comment_approved, where 1 is ham and 0 awaits moderation. Words also count in a status column. */
const MODERATION = new Map<string, Label | undefined>([
  ...["1", "approve", "approved"].map((word) => [word, "ham"] as const),
  ...["0", "hold", "pending", "unapproved"].map((word) => [word, undefined] as const),
  ["spam", "spam"],
]);

/** --label is only for a row that says nothing of its own. */
function labelOf(
  { label, approved, status }: Partial<Record<Field, unknown>>,
  where: string,
  options: ReadOptions,
): Label | undefined {
  if (label !== undefined) return readLabel(label, where, options);
  const state = String(approved ?? status ?? "").toLowerCase();
  if (MODERATION.has(state) && (approved !== undefined || state.length > 1)) return MODERATION.get(state);
  return approved === undefined ? options.label : readLabel(approved, where, options);
}

/** Reads a file's entries as rows. Drafts, private posts and the like give undefined. */
export function recordReader(options: ReadOptions): (entry: Entry) => Row | Erasure | undefined {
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
      NOT_A_POST.test(word("type")) ||
      (isWordPressComment && word("type") === "note");
    if (unpublished || leftOut || fields.password) return undefined;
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
        // WordPress gives every visitor the user id 0.
        authorId: word("authorId") === "0" && !isFrom("authorId", "author") ? undefined : fields.authorId,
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
