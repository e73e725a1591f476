import { FieldError, validate } from "../../../shared/base/validate.ts";
import { MAX_BODY_BYTES } from "../../../shared/post/limits.ts";
import type { Row } from "../../../shared/post/row.ts";
import { rowSchema } from "../../../shared/post/schema.ts";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";

export function badRow(where: string, problem: string): InputError {
  return new InputError(
    `${where}: ${problem}. A row looks like {"label": "spam", "content": "…"}; --column maps other names.`,
  );
}

/** Checks a post's fields, and names `where` if one is wrong. */
export function toRow(fields: unknown, where: string): Row {
  let row: Row;
  try {
    row = validate(rowSchema, fields);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    throw badRow(where, error.message);
  }
  const bytes = Buffer.byteLength(row.content) + Buffer.byteLength(row.title ?? "");
  if (bytes > MAX_BODY_BYTES)
    throw new InputError(
      `${where}: the post has ${bytes} bytes, and the limit is ${MAX_BODY_BYTES}. Shorten or remove it.`,
    );
  return row;
}

/** The same for an export, which writes a missing value as an empty one. */
export function exportedRow(row: Row, where: string, options: ReadOptions): Row {
  const given = Object.entries(row).filter(([field, value]) => value || field === "content");
  return toRow({ blog: options.blog, ...Object.fromEntries(given) }, where);
}
