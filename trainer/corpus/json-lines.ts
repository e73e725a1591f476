import type { Readable } from "node:stream";
import split from "split2";
import type { Row } from "../../shared/post.ts";
import { InputError } from "../errors.ts";
import { toRow } from "./record.ts";

export async function readJsonLines(text: Readable, path: string): Promise<Row[]> {
  const rows: Row[] = [];
  let number = 0;
  for await (const line of text.pipe(split(/\r\n?|\n/))) {
    const where = `${path}:${++number}`;
    if (!line.trim()) continue;
    if (line.trim().startsWith("["))
      throw new InputError(`${where}: this is a JSON array. Put one JSON object on each line.`);
    let record: unknown;
    try {
      // Trimming also drops the byte-order mark that joining two files leaves in the middle.
      record = JSON.parse(line.trim());
    } catch (error) {
      throw new InputError(
        `${where}: not valid JSON (${(error as Error).message}). Put one whole JSON object on each line.`,
      );
    }
    rows.push(toRow(record, where));
  }
  return rows;
}
