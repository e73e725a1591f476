import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Row } from "../../shared/post/row.ts";
import { anonymised } from "../../shared/post/subjects.ts";
import { InputError } from "../base/errors.ts";
import { writeWhole } from "../base/output.ts";
import { applyErasures, type Corpus } from "./erasures.ts";
import { mergeRows } from "./merge.ts";
import { readCorpus } from "./read.ts";

export function describeRows(rows: Row[]): string {
  const count = (label: string | undefined): number => rows.filter((row) => row.label === label).length;
  return `${rows.length} posts (${count("spam")} spam, ${count("ham")} ham, ${count(undefined)} unlabelled)`;
}

/** Any other name could be an export, which writing would destroy. */
export function checkCorpusName(path: string): void {
  if (!/\.jsonl(?:\.gz)?$/i.test(path))
    throw new InputError(`${path}: a corpus file's name must end in .jsonl or .jsonl.gz.`);
}

export async function writeLines(path: string, items: object[]): Promise<void> {
  const bytes = Buffer.concat(items.map((item) => Buffer.from(`${JSON.stringify(item)}\n`)));
  await writeWhole(path, /\.gz$/i.test(path) ? gzipSync(bytes) : bytes);
}

/** Merges `incoming` into the corpus at `path`, and says what changed. Erasures stay in the file, so that an old export cannot undo them. */
export async function addToCorpus(path: string, incoming: Corpus): Promise<string> {
  const old = await readCorpus(existsSync(path) ? [path] : []);
  const kept = applyErasures([...old.rows, ...old.erasures, ...incoming.erasures]);
  const added = applyErasures([...incoming.rows.map(anonymised), ...kept.erasures]).rows;
  const before = mergeRows(kept.rows);
  const rows = mergeRows([...before, ...added]).map(({ withdrawn: _, ...row }) => row);
  await writeLines(path, [...kept.erasures, ...rows]);
  const relabelled = before.filter(({ label }, i) => label !== rows[i].label).length;
  return (
    `Read ${describeRows(incoming.rows)}: ${rows.length - before.length} new, ${relabelled} relabelled; ${old.rows.length - kept.rows.length} erased.\n` +
    `${path} has ${describeRows(rows)}.`
  );
}
