import { MAX_BODY_BYTES, type Row, rowSchema } from "../../shared/post.ts";
import { FieldError, validate } from "../../shared/validate.ts";
import { InputError } from "../errors.ts";

/** `where` names the file and the line. */
export function toRow(record: unknown, where: string): Row {
  let row: Row;
  try {
    row = validate(rowSchema, record);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    throw new InputError(`${where}: ${error.message}. A row looks like {"label": "spam", "content": "…"}.`);
  }
  const bytes = Buffer.byteLength(row.content) + Buffer.byteLength(row.title ?? "");
  if (bytes > MAX_BODY_BYTES)
    throw new InputError(
      `${where}: the post has ${bytes} bytes, and the limit is ${MAX_BODY_BYTES}. Shorten or remove it.`,
    );
  return row;
}
