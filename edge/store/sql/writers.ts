// The records of blogs and accounts. parts/writers.ts adds to them.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Label } from "../../../shared/post/post.ts";
import type { Driver } from "../driver.ts";
import type { StoredRecord, Suspicion } from "../records.ts";
import type { WriterSearch } from "../reports.ts";
import { tiesIn } from "../search-terms.ts";
import { TRAINS } from "./parts/label-state.ts";
import { fromRow } from "./parts/rows.ts";
import { unpacked } from "./parts/writers.ts";

/** Of one writer's, which bounds the rows that scoring a post reads. */
const MAX_LABELS = 20;

type RecordRow = Omit<StoredRecord, "recent" | "labels" | "earlier"> & {
  recent?: Parameters<typeof unpacked>[0][];
  labels: [key: string, label: Label, terms: string | null][];
} & Partial<Record<Label, number>>;

/** `wanted` has the column `wanted`. A writer with labels has a record even when none of its posts is remembered. */
async function readFrom(db: Driver, wanted: Sql): Promise<StoredRecord[]> {
  const rows = await db.query<object>(sql`SELECT wanted AS writer, name, hosts, since, posts, recent, suspicion,
      earlier_ham AS ham, earlier_spam AS spam,
      (SELECT label FROM lessons CROSS JOIN labels ON seq = label_seq WHERE subject = wanted) AS judged,
      (SELECT json_group_array(json_array(post_key, label, terms)) FROM (
        SELECT post_key, label, terms FROM labels INDEXED BY labels_by_writer WHERE writer = wanted AND ${TRAINS}
        ORDER BY seq DESC LIMIT ${MAX_LABELS}
      )) AS labels
    FROM (${wanted}) LEFT JOIN writers ON writer = wanted`);
  return rows.map((row) => {
    const { recent = [], labels, ham = 0, spam = 0, ...rest } = fromRow<RecordRow>(row, ["hosts", "recent", "labels"]);
    return {
      ...rest,
      recent: recent.map(unpacked),
      earlier: { ham, spam },
      labels: labels.map(([key, label, terms]) => ({ key, label, ties: tiesIn(terms ?? "") })),
    };
  });
}

export const readRecords = (db: Driver, writers: string[]): Promise<StoredRecord[]> =>
  readFrom(db, sql`SELECT value AS wanted FROM json_each(${JSON.stringify(writers)})`);

/** Those of the blogs and accounts whose posts an action has labelled. */
export const recordsLabelledBy = (db: Driver, action: string): Promise<StoredRecord[]> =>
  readFrom(
    db,
    sql`SELECT writer AS wanted FROM writers WHERE writer IN (SELECT writer FROM labels WHERE action = ${action})`,
  );

export async function setSuspicions(db: Driver, changed: (Suspicion & { writer: string })[]): Promise<void> {
  await db.query(sql`UPDATE writers SET suspicion = value ->> 'suspicion', is_suspect = value ->> 'isSuspect'
    FROM json_each(${JSON.stringify(changed)}) WHERE writer = value ->> 'writer'`);
}

/** The suspects, which have an index, or else all others. Each from the highest suspicion down. */
export async function findRecords(db: Driver, search: WriterSearch): Promise<StoredRecord[]> {
  const { suspects, since = 0, allowedSince = 0, after = [1e9, ""], limit } = search;
  const rows = await db.query<{ writer: string }>(sql`SELECT writer FROM writers
    ${suspects ? sql`INDEXED BY writers_suspect WHERE is_suspect` : sql`WHERE NOT is_suspect`}
      AND (suspicion, writer) < (${after[0]}, ${after[1]}) AND since >= ${since} AND last_allowed >= ${allowedSince}
    ORDER BY suspicion DESC, writer DESC LIMIT ${limit}`);
  const order = rows.map(({ writer }) => writer);
  return (await readRecords(db, order)).sort((a, b) => order.indexOf(a.writer) - order.indexOf(b.writer));
}

/** It reads the whole table. */
export async function pruneRecords(db: Driver, before: number): Promise<void> {
  await db.query(sql`DELETE FROM writers WHERE last < ${before}`);
}
