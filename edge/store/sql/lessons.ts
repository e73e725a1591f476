// The live layer's lessons. Bytes are kept as base64, since D1 sends a BLOB as a list of numbers.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { Lesson, LessonChanges, LessonLabel, Relearning, Snapshot } from "../records.ts";
import { MAX_RELEARNT } from "../records.ts";
import { fromRow, list, pageOf } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

/** In characters, against D1's 2 MB for a row. */
const SUMS_PART = 1_600_000;
/** Bounds on one read of changes, which keep it within a request's time. */
const MAX_CHANGES = 500;
const MAX_CHANGE_CHARACTERS = 300_000;

const SNAPSHOT_THROUGH = sql`coalesce((SELECT max(through) FROM live_sums WHERE name = 'served'), 0)`;
const HEAD = sql`coalesce((SELECT max(seq) FROM lesson_changes), ${SNAPSHOT_THROUGH})`;
const TO_TEACH = sql`SELECT id, at, subject, label, via, whole, writer, terms, iif(instr(subject, ':'), NULL, post) AS post`;
const LABELLED = sql`lessons CROSS JOIN labels ON seq = label_seq`;

function lessonOf(body: string | null): Lesson | undefined {
  const lesson: (Omit<Lesson, "vectors"> & { vectors: string[] }) | undefined = body ? JSON.parse(body) : undefined;
  return lesson && { ...lesson, vectors: lesson.vectors.map((vector) => Uint8Array.fromBase64(vector)) };
}

const readSums = (name: string, after: number): Sql =>
  sql`SELECT through, bytes FROM live_sums WHERE name = ${name} AND through > ${after} ORDER BY part`;

function sumsOf(parts: { through: number; bytes: string }[]): Snapshot | undefined {
  return (
    parts[0] && { through: parts[0].through, bytes: Uint8Array.fromBase64(parts.map(({ bytes }) => bytes).join("")) }
  );
}

function writeSums(name: string, { through, bytes }: Snapshot, isDue: Sql): Sql[] {
  const text = bytes.toBase64();
  const parts = Array.from({ length: Math.ceil(text.length / SUMS_PART) }, (_, part) =>
    text.slice(part * SUMS_PART, (part + 1) * SUMS_PART),
  );
  return [
    sql`DELETE FROM live_sums WHERE name = ${name} AND ${isDue}`,
    ...parts.map((part, i) => sql`INSERT INTO live_sums SELECT ${name}, ${i}, ${through}, ${part} WHERE ${isDue}`),
  ];
}

function writeLessons(lessons: [id: number, Lesson][], isDue: Sql): Sql[] {
  const bodies = lessons.map(([id, lesson]) => [
    id,
    JSON.stringify({ ...lesson, vectors: lesson.vectors.map((one) => one.toBase64()) }),
  ]);
  const given = sql`json_each(${JSON.stringify(bodies)}) AS given`;
  const changed = sql`lessons.id = given.value ->> 0 AND body IS NOT given.value ->> 1 AND ${isDue}`;
  return [
    sql`INSERT INTO lesson_changes (removed, added) SELECT body, given.value ->> 1 FROM ${given} CROSS JOIN lessons WHERE ${changed}`,
    sql`UPDATE lessons SET body = given.value ->> 1, has_steps = json_array_length(given.value ->> 1, '$.steps') > 0 FROM ${given} WHERE ${changed}`,
  ];
}

/** What has happened since the change `after`, once the statements `first` have run. */
async function changesAfter<Row>(db: Driver, after: number, first: Sql[]): Promise<LessonChanges & { rows: Row[] }> {
  const changes = sql`SELECT seq, removed, added, coalesce(removed, '') || coalesce(added, '') AS post
    FROM lesson_changes WHERE seq > ${after} ORDER BY seq LIMIT ${MAX_CHANGES}`;
  const results = await db.batch<never>([
    ...first,
    readSums("served", after),
    sql`SELECT seq, removed, added FROM (${pageOf(changes, "seq", MAX_CHANGE_CHARACTERS)})`,
    sql`SELECT ${HEAD} AS head, EXISTS (SELECT 1 FROM lessons WHERE body IS NULL) AS hasUntaught,
      (SELECT text FROM ${stateOf("relearning")}) AS lineup,
      (SELECT number < (SELECT max(id) FROM lessons) FROM ${stateOf("relearning")}) AS isRelearning`,
  ]);
  const [sums, rows, [status]] = results.slice(first.length);
  return {
    snapshot: sumsOf(sums),
    changes: rows.map(({ seq, removed, added }) => ({ seq, removed: lessonOf(removed), added: lessonOf(added) })),
    status: fromRow(status),
    rows: results[0],
  };
}

export const lessonChanges = (db: Driver, after: number): Promise<LessonChanges> => changesAfter(db, after, []);

/** Labels that have no lesson yet: those of `subjects`, and then the newest. */
export async function untaught(
  db: Driver,
  subjects: string[],
  most: number,
  after: number,
): Promise<LessonChanges & { labels: LessonLabel[] }> {
  const found = sql`${TO_TEACH}, subject IN ${list(subjects)} AS asked FROM ${LABELLED} WHERE id IN (
    SELECT id FROM lessons WHERE subject IN ${list(subjects)} AND body IS NULL
    UNION SELECT * FROM (SELECT id FROM lessons WHERE body IS NULL ORDER BY id DESC LIMIT ${most}))`;
  const { rows, ...changes } = await changesAfter<object>(db, after, [
    pageOf(found, "asked DESC, id DESC", MAX_CHANGE_CHARACTERS),
  ]);
  return { ...changes, labels: rows.map((row) => fromRow(row, ["post"])) };
}

/** Each is saved only if its label still stands, and has no lesson yet. */
export function addLessons(db: Driver, lessons: [id: number, Lesson][], after: number): Promise<LessonChanges> {
  return changesAfter(db, after, writeLessons(lessons, sql`body IS NULL`));
}

/** Where learning again from zero has come to for the arms `lineup`, and its next labels in order: those given after `since`, and those with steps to lose. */
export async function readRelearning(db: Driver, lineup: string, since: number, most: number): Promise<Relearning> {
  const reached = sql`coalesce((SELECT number FROM ${stateOf("relearning")} AND text = ${lineup}), 0)`;
  const isRecent = sql`id > (SELECT max(id) FROM lessons) - ${MAX_RELEARNT}`;
  const labels = sql`${TO_TEACH}, ${isRecent} AS isRecent FROM ${LABELLED} WHERE id > ${reached} AND (${isRecent} OR has_steps)
    AND (at > ${since} OR has_steps) ORDER BY id LIMIT ${most}`;
  const [[at], sums, rows] = await db.batch<never>([
    sql`SELECT ${reached} AS reached, ${HEAD} AS head, coalesce((SELECT max(id) FROM lessons), 0) AS last`,
    readSums("relearnt", 0),
    pageOf(labels, "id"),
  ]);
  const { head, last, reached: from } = at as Relearning;
  return {
    lineup,
    head,
    last,
    reached: from,
    sums: from > 0 ? sumsOf(sums) : undefined,
    labels: rows.map((row) => fromRow(row, ["post"])),
  };
}

/** Nothing is saved if another isolate has gone on from the same place, or a label has been taken back since that was read. */
export function saveRelearning(
  db: Driver,
  from: Relearning,
  lessons: [id: number, Lesson][],
  sums: Snapshot,
  after: number,
): Promise<LessonChanges> {
  const isDue = sql`coalesce((SELECT number FROM ${stateOf("relearning")} AND text = ${from.lineup}), 0) = ${from.reached}
    AND ${SNAPSHOT_THROUGH} <= ${from.head} AND NOT EXISTS (SELECT 1 FROM lesson_changes WHERE seq > ${from.head} AND added IS NULL)`;
  return changesAfter(db, after, [
    ...writeLessons(lessons, isDue),
    ...writeSums("relearnt", sums, isDue),
    setState("relearning", sums.through, from.lineup, isDue),
  ]);
}

/** Keeps it if it is the newest, and drops the changes that it includes. */
export async function saveSnapshot(db: Driver, snapshot: Snapshot): Promise<void> {
  await db.batch([
    ...writeSums("served", snapshot, sql`${snapshot.through} >= ${SNAPSHOT_THROUGH}`),
    sql`DELETE FROM lesson_changes WHERE seq <= ${snapshot.through}`,
  ]);
}
