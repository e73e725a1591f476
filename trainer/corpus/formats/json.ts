import type { Readable } from "node:stream";
import split from "split2";
import { InputError } from "../../base/errors.ts";
import type { NamedRecord, TableFormat } from "./format.ts";

/** LeanCloud, where Valine keeps its comments, starts its JSON Lines with this, and wraps an array in `results`. */
const LEANCLOUD_HEADER = "#filetype:JSON-streaming";

/** The parser's own message is not passed on, since it quotes the post, and may end up in a CI log. */
export async function* jsonLineRecords(text: Readable, path: string): AsyncGenerator<NamedRecord> {
  let number = 0;
  for await (const line of text.pipe(split(/\r\n?|\n/))) {
    const where = `${path}:${++number}`;
    // Trimming also drops the byte-order mark that joining two files leaves in the middle.
    const json = line.trim();
    if (!json || json.startsWith(LEANCLOUD_HEADER)) continue;
    let record: unknown;
    try {
      record = JSON.parse(json);
    } catch {
      throw new InputError(
        `${where}: not valid JSON. Put one whole JSON object on each line, or all of them in one array.`,
      );
    }
    yield { record, where };
  }
}

export const jsonLines: TableFormat = {
  matches: ({ name, start }) =>
    /\.(?:jsonl?|ndjson)$/.test(name) || /^\{\s*"/.test(start) || start.startsWith(LEANCLOUD_HEADER),
  records: ({ file }) => jsonLineRecords(file.stream(), file.path),
};

export const jsonArray: TableFormat = {
  matches: ({ start }) => /^(?:\{\s*"results"\s*:\s*)?\[\s*(?:\{|\]\s*\}?\s*$)/.test(start),
  records({ file }) {
    const json = parseJson(file.text(), file.path) as unknown[] | { results: unknown[] };
    return ("results" in json ? json.results : json).map((record, i) => ({
      record,
      where: `${file.path}: item ${i + 1}`,
    }));
  },
};

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position && `:${text.slice(0, Number(position)).split("\n").length}`;
    const problem = message.includes("after JSON")
      ? "more follows the end of the JSON. Give each export its own file."
      : "not whole JSON. Export the file again.";
    throw new InputError(`${path}${line ?? ""}: ${problem}`);
  }
}
