import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Erasure } from "../../shared/post/erasure.ts";
import type { Row } from "../../shared/post/row.ts";
import { anonymised } from "../../shared/post/subjects.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { replaceFile } from "../base/output.ts";
import { TextFile } from "../base/text-file.ts";
import { applyErasures, type Corpus } from "./erasures.ts";
import type { NamedRecord } from "./formats/format.ts";
import { jsonLineRecords } from "./formats/json.ts";
import { isOwnField } from "./formats/own-fields.ts";
import { entriesOfRecords } from "./formats/record.ts";
import { mergePosts, mergeRows } from "./merge.ts";
import type { ReadOptions } from "./options.ts";
import { gather } from "./read.ts";

export function describeRows(rows: Row[]): string {
  const count = (label: string | undefined): number => rows.filter((row) => row.label === label).length;
  return `${rows.length} posts (${count("spam")} spam, ${count("ham")} ham, ${count(undefined)} unlabelled)`;
}

/** Any other name could be an export, which writing would destroy. */
export function checkCorpusName(path: string): void {
  if (!/\.jsonl(?:\.gz)?$/i.test(path))
    throw new InputError(`${path}: a corpus file's name must end in .jsonl or .jsonl.gz.`);
}

export function linesFor(path: string, items: object[]): Buffer {
  const bytes = Buffer.concat(items.map((item) => Buffer.from(`${JSON.stringify(item)}\n`)));
  return /\.gz$/i.test(path) ? gzipSync(bytes) : bytes;
}

/** The lines of a file that is about to be rewritten. One with fields that would be lost is refused. */
export async function* ownRecords(path: string): AsyncGenerator<NamedRecord> {
  if (!existsSync(path)) return;
  const file = await TextFile.read(path).catch((error) => Promise.reject(aboutFile(path, error)));
  for await (const named of jsonLineRecords(file.stream(), path)) {
    const other = Object.keys(Object(named.record)).find((name) => !isOwnField(name));
    if (other !== undefined)
      throw new InputError(
        `${named.where}: this is not a corpus file, and writing to it would lose its field ${JSON.stringify(other.slice(0, 40))}. Write to another file.`,
      );
    yield named;
  }
}

/** Merges `incoming` into the corpus at `path`, and says what changed. Erasures stay in the file, so that an old export cannot undo them. */
export async function addToCorpus(
  path: string,
  incoming: Corpus,
  warn: ReadOptions["warn"],
): Promise<Corpus & { summary: string }> {
  const outcome = { summary: "", rows: [] as Row[], erasures: [] as Erasure[] };
  await replaceFile(path, async () => {
    const old = await gather(entriesOfRecords(ownRecords(path), path, {}), path, {});
    const added = new Set(incoming.rows.map(anonymised));
    const { rows: kept, erasures } = applyErasures([...old, ...added, ...incoming.erasures], warn);
    const [oldKept, addedKept] = [kept.filter((row) => !added.has(row)), kept.filter((row) => added.has(row))];
    const before = mergeRows(oldKept);
    const { posts, places } = mergePosts([...before, ...addedKept]);

    const erased = old.filter((entry) => !("erased" in entry)).length - oldKept.length;
    const relabelled = before.filter(({ label }, i) => label !== posts[places[i]].label).length;
    const overruled = addedKept.filter(
      ({ label }, i) => label && label !== posts[places[before.length + i]].label,
    ).length;
    Object.assign(outcome, { rows: posts, erasures });
    outcome.summary = [
      `Read ${describeRows(incoming.rows)}: ${posts.length - before.length} new, ${relabelled} relabelled; ${erased} erased.`,
      ...(added.size > addedKept.length ? [`Left out ${added.size - addedKept.length} posts by erased writers.`] : []),
      ...(overruled > 0 ? [`${overruled} of these labels do not stand, against a moderator's or a later one.`] : []),
      `${path} has ${describeRows(posts)}.`,
    ].join("\n");
    return linesFor(path, [...erasures, ...posts]);
  });
  return outcome;
}
