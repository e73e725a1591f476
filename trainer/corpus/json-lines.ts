import type { Readable } from "node:stream";
import split from "split2";
import * as v from "valibot";
import type { Row } from "../../shared/post.ts";
import { InputError } from "../errors.ts";
import type { Erasure } from "./erasures.ts";
import { toRow } from "./record.ts";

const erasureSchema = v.strictObject({ erased: v.string(), at: v.string() });

export async function readJsonLines(text: Readable, path: string): Promise<(Row | Erasure)[]> {
  const rows: (Row | Erasure)[] = [];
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
    rows.push(v.is(erasureSchema, record) ? record : toRow(record, where));
  }
  return rows;
}
