import { InputError } from "../errors.ts";
import type { Field } from "./columns.ts";
import { csvEntries, findHeader } from "./csv.ts";
import { jsonArray, jsonLines } from "./json.ts";
import { isMovableType, movableTypeEntries } from "./movable-type.ts";
import type { Entry, ReadOptions } from "./options.ts";
import type { TextFile } from "./text.ts";
import { disqusEntries, wxrEntries } from "./xml.ts";

const START_BYTES = 16_384;
const NO_SPAM_IN_WXR =
  "a WordPress export never holds spam comments. This does: wp comment list --status=spam --format=json " +
  "--fields=comment_ID,comment_date_gmt,comment_approved,comment_type,comment_author,comment_author_url,comment_content,user_id";
const NO_SPAM_IN_MT =
  "a Movable Type export has no spam labels. Give the file one with --label, or export the comments from the database: " +
  "SELECT comment_text AS text, comment_junk_status = -1 AS spam FROM mt_comment";
const NO_SPAM_IN_GHOST =
  "a Ghost export holds no comments and no labels. Export them from the database: SELECT id, html, status FROM comments, and add a label column.";

/**
 * The entries of a file of many posts, told by its start and then by its name. Undefined for anything
 * else, which is a single post if it is one at all.
 */
export function entriesOf(
  file: TextFile,
  needed: Field,
  options: ReadOptions,
): Iterable<Entry> | AsyncIterable<Entry> | undefined {
  const { path } = file;
  const name = path.toLowerCase().replace(/\.gz$/, "");
  const start = file.text(START_BYTES).trimStart();
  const lacksSpam = (message: string): void => (options.label ? undefined : options.warn?.(`${path}: ${message}`));
  if (start.startsWith("<") && start.includes("wordpress.org/export/")) {
    lacksSpam(NO_SPAM_IN_WXR);
    return wxrEntries(file.text(), path);
  }
  if (start.startsWith("<") && start.includes("<disqus")) return disqusEntries(file.text(), path);
  if (isMovableType(start)) {
    lacksSpam(NO_SPAM_IN_MT);
    return movableTypeEntries(file.text(), path);
  }
  if (/^\{\s*"db"\s*:/.test(start)) throw new InputError(`${path}: ${NO_SPAM_IN_GHOST}`);
  if (/^\[\s*(?:\{|\]\s*$)/.test(start)) return jsonArray(file.text(), path);
  if (/\.(?:jsonl?|ndjson)$/.test(name) || /^\{\s*"/.test(start)) return jsonLines(file.stream(), path);
  // Excel's "Unicode Text" is tab-separated, under the name .txt.
  const header = findHeader(start, needed, options);
  const isTable =
    header && header.known > 1 && (header.delimiter === "\t" || (header.line === 1 && !/\.te?xt$/.test(name)));
  if (/\.[ct]sv$/.test(name) || isTable) return csvEntries(file.text(), path, needed, options);
  return undefined;
}
