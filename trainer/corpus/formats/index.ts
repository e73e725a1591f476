import { blogger } from "./blogger.ts";
import { csv } from "./csv.ts";
import { disqus } from "./disqus.ts";
import { markedUpDocument, plainDocument } from "./documents.ts";
import type { InputFormat, TableFormat } from "./format.ts";
import { ghost } from "./ghost.ts";
import { jsonArray, jsonLines } from "./json.ts";
import { mail } from "./mail.ts";
import { movableType } from "./movable-type.ts";
import { entriesOfRecords } from "./record.ts";
import { remark42 } from "./remark42.ts";
import { waline } from "./waline.ts";
import { wxr } from "./wxr.ts";

export const TABLE_FORMATS: readonly TableFormat[] = [jsonArray, jsonLines, csv];

function ofPosts(table: TableFormat): InputFormat {
  return {
    matches: (input, options) => table.matches(input, "content", options),
    read: (input, options) => entriesOfRecords(table.records(input, "content", options), input.file.path, options),
  };
}

export const FORMAT_NAMES =
  "CSV or TSV with a header, JSON, JSON Lines, mail, or an export from WordPress, Blogger, Ghost, Disqus, Valine, Waline, Remark42 or Movable Type";

/** A file is read by the first that matches. A .txt file may be an export, so it is a post only if it is nothing else. */
export const INPUT_FORMATS: readonly InputFormat[] = [
  mail,
  markedUpDocument,
  wxr,
  disqus,
  blogger,
  movableType,
  ghost,
  waline,
  remark42,
  ...TABLE_FORMATS.map(ofPosts),
  plainDocument,
];
