import type { Readable } from "node:stream";
import split from "split2";
import { InputError } from "../../base/errors.ts";
import type { NamedRecord, TableFormat } from "./format.ts";

/** The parser's own message is not passed on, since it quotes the post, and may end up in a CI log. */
export async function* jsonLineRecords(text: Readable, path: string): AsyncGenerator<NamedRecord> {
  let number = 0;
  for await (const line of text.pipe(split(/\r\n?|\n/))) {
    const where = `${path}:${++number}`;
    // Trimming also drops the byte-order mark that joining two files leaves in the middle.
    const json = line.trim();
    if (!json) continue;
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
  matches: ({ name, start }) => /\.(?:jsonl?|ndjson)$/.test(name) || /^\{\s*"/.test(start),
  records: ({ file }) => jsonLineRecords(file.stream(), file.path),
};

export const jsonArray: TableFormat = {
  matches: ({ start }) => /^\[\s*(?:\{|\]\s*$)/.test(start),
  records: ({ file }) => arrayRecords(file.text(), file.path),
};

function arrayRecords(text: string, path: string): NamedRecord[] {
  try {
    return (JSON.parse(text) as unknown[]).map((record, i) => ({ record, where: `${path}: item ${i + 1}` }));
  } catch (error) {
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && `:${text.slice(0, Number(position)).split("\n").length}`;
    throw new InputError(`${path}${line ?? ""}: not a whole JSON array. Export the file again.`);
  }
}
