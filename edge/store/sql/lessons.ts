// Bytes are kept as base64, since D1 sends a BLOB as a list of numbers.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type {
  Lesson,
  LessonSummary,
  LiveNews,
  RevisedLesson,
  Revision,
  Snapshot,
  StaleQuery,
  StaleSubject,
} from "../lessons.ts";
import { fromRow, list, pageOf } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

/** In characters, against D1's 2 MB for a row. */
const SNAPSHOT_PART = 1_600_000;
/** Bounds on one read, which keep it within a request's time. */
const MAX_CHANGES = 500;
const MAX_BYTES = 300_000;

const SNAPSHOT_THROUGH = sql`coalesce((SELECT max(through) FROM live_sums), 0)`;

function lessonText({ vectors, ...lesson }: Lesson): string {
  return JSON.stringify({ ...lesson, vectors: vectors.map((vector) => vector.toBase64()) });
}

function lessonOf(body: string | null): Lesson | undefined {
  const lesson: (Omit<Lesson, "vectors"> & { vectors: string[] }) | undefined = body ? JSON.parse(body) : undefined;
  return lesson && { ...lesson, vectors: lesson.vectors.map((vector) => Uint8Array.fromBase64(vector)) };
}

/** Runs `first` and reads the news in one transaction. */
async function withNews<Row>(db: Driver, first: Sql[], after: number): Promise<{ rows: Row[]; news: LiveNews }> {
  const results = await db.batch([
    ...first,
    sql`SELECT through, bytes FROM live_sums WHERE through > ${after} ORDER BY through, part`,
    sql`SELECT seq, turn, removed, added FROM (
      SELECT *, total(length(coalesce(removed, '')) + length(coalesce(added, '')))
        OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
      FROM (SELECT * FROM lesson_changes WHERE seq > ${after} ORDER BY seq LIMIT ${MAX_CHANGES})
    ) WHERE before < ${MAX_BYTES} ORDER BY seq`,
    sql`SELECT coalesce((SELECT max(seq) FROM lesson_changes), ${SNAPSHOT_THROUGH}) AS head, EXISTS (SELECT 1 FROM stale_subjects) AS hasStale`,
    sql`SELECT text AS models, number AS reached FROM ${stateOf("live revision")}`,
  ]);
  const [parts, changes, [{ head, hasStale }], [revision]] = results.slice(first.length) as [
    { through: number; bytes: string }[],
    { seq: number; turn: number | null; removed: string | null; added: string | null }[],
    [{ head: number; hasStale: number }],
    object[],
  ];
  const news = {
    snapshot: parts[0] && {
      through: parts[0].through,
      bytes: Uint8Array.fromBase64(parts.map(({ bytes }) => bytes).join("")),
    },
    changes: changes.map(({ seq, turn, removed, added }) => ({
      seq,
      turn: turn ?? undefined,
      removed: lessonOf(removed),
      added: lessonOf(added),
    })),
    head,
    hasStale: Boolean(hasStale),
    revision: revision && fromRow<Revision>(revision),
  };
  return { rows: results[0] as Row[], news };
}

export async function liveNews(db: Driver, after: number): Promise<LiveNews> {
  return (await withNews(db, [], after)).news;
}

const latestOfEachWay = (which: Sql, post: Sql): Sql => sql`SELECT json_group_array(json_object(
    'seq', seq, 'at', at, 'label', label, 'source', source, 'via', via, 'writer', writer, 'whole', whole, 'post', ${post}
  )) FROM labels WHERE seq IN (
    SELECT first_value(seq) OVER (PARTITION BY source, via ORDER BY at DESC, seq DESC) FROM labels WHERE ${which} AND NOT undone
  )`;

/** Both as of one moment. The subjects asked for come first. */
export async function staleSubjects(
  db: Driver,
  { subjects, others }: StaleQuery,
  after: number,
): Promise<{ stale: StaleSubject[]; news: LiveNews }> {
  const found = sql`SELECT subject, turn, subject IN ${list(subjects)} AS asked,
      (SELECT body FROM lessons WHERE subject = stale.subject) AS lesson,
      iif(instr(subject, ':'), (${latestOfEachWay(sql`whole AND writer = stale.subject`, sql`NULL`)}),
        (${latestOfEachWay(sql`post_key = stale.subject`, sql`json(post)`)})) AS post
    FROM stale_subjects AS stale WHERE turn IN (
      SELECT turn FROM stale_subjects WHERE subject IN ${list(subjects)}
      UNION SELECT * FROM (SELECT turn FROM stale_subjects ORDER BY turn DESC LIMIT ${others})
    )`;
  const { rows, news } = await withNews<{ subject: string; turn: number; lesson: string | null; post: string }>(
    db,
    [pageOf(found, "asked DESC, instr(subject, ':') = 0, turn DESC", MAX_BYTES)],
    after,
  );
  const stale = rows.map(({ subject, turn, lesson, post }) => ({
    subject,
    turn,
    lesson: lessonOf(lesson),
    labels: (JSON.parse(post) as object[]).map((label) => fromRow<StaleSubject["labels"][0]>(label)),
  }));
  return { stale, news };
}

/**
 * Saves each lesson whose turn still stands. `basis` is the change that they were worked out after: if there has been
 * another since, those with steps stay stale, to be worked out again. Gives the news since `basis`.
 */
export async function saveLessons(db: Driver, lessons: RevisedLesson[], basis: number): Promise<LiveNews> {
  const rows = lessons.map(({ lesson, ...rest }) => ({
    ...rest,
    hasSteps: Boolean(lesson?.steps.length),
    body: lesson && lessonText(lesson),
  }));
  const sent = sql`(SELECT value ->> 'subject' AS subject, value ->> 'turn' AS turn, value ->> 'textKey' AS text_key,
    value ->> 'hasSteps' AS has_steps, value ->> 'body' AS body FROM json_each(${JSON.stringify(rows)})
    WHERE EXISTS (SELECT 1 FROM stale_subjects WHERE turn = value ->> 'turn')) AS sent`;
  const turns = (some: typeof rows): Sql => list(some.map(({ turn }) => turn));
  const statements = [
    sql`INSERT INTO lesson_changes (turn, removed, added) SELECT sent.turn, lessons.body, sent.body
      FROM ${sent} LEFT JOIN lessons USING (subject) WHERE sent.body IS NOT lessons.body`,
    sql`DELETE FROM lessons WHERE subject IN (SELECT subject FROM ${sent} WHERE body IS NULL)`,
    sql`INSERT INTO lessons (subject, turn, text_key, has_steps, body) SELECT * FROM ${sent} WHERE body IS NOT NULL
      ON CONFLICT (subject) DO UPDATE SET (turn, text_key, has_steps, body) = (excluded.turn, excluded.text_key, excluded.has_steps, excluded.body)
      WHERE body != excluded.body OR text_key IS NOT excluded.text_key`,
    sql`INSERT OR REPLACE INTO stale_subjects (subject) SELECT subject FROM stale_subjects
      WHERE turn IN ${turns(rows.filter(({ hasSteps }) => hasSteps))} AND (${SNAPSHOT_THROUGH} > ${basis}
        OR EXISTS (SELECT 1 FROM lesson_changes WHERE seq > ${basis} AND added IS NOT NULL AND turn NOT IN ${turns(rows)}))`,
    sql`DELETE FROM stale_subjects WHERE turn IN ${turns(rows)}`,
  ];
  return (await withNews(db, statements, basis)).news;
}

/** Keeps it if it is the newest, and drops the changes that it includes. */
export async function saveSnapshot(db: Driver, { through, bytes }: Snapshot): Promise<void> {
  const text = bytes.toBase64();
  await db.batch([
    ...Array.from(
      { length: Math.ceil(text.length / SNAPSHOT_PART) },
      (
        _,
        part,
      ) => sql`INSERT OR IGNORE INTO live_sums SELECT ${through}, ${part}, ${text.slice(part * SNAPSHOT_PART, (part + 1) * SNAPSHOT_PART)}
        WHERE ${through} >= ${SNAPSHOT_THROUGH}`,
    ),
    sql`DELETE FROM live_sums WHERE through < ${through}`,
    sql`DELETE FROM lesson_changes WHERE seq <= ${through}`,
  ]);
}

export async function lessonsAfter(db: Driver, id: number, limit: number): Promise<LessonSummary[]> {
  const rows = await db.query<object>(
    sql`SELECT id, subject, text_key AS textKey, has_steps AS hasSteps FROM lessons WHERE id > ${id} ORDER BY id LIMIT ${limit}`,
  );
  return rows.map((row) => fromRow(row));
}

/** Marks the subjects as stale, and records how far the revision has come. */
export async function advanceRevision(db: Driver, { models, reached }: Revision, subjects: string[]): Promise<void> {
  await db.batch([
    setState("live revision", reached, models),
    // The newest turn is taken first, and lessons are best revised in the order in which they were learnt.
    sql`INSERT OR IGNORE INTO stale_subjects (subject) SELECT * FROM ${list(subjects.toReversed())}`,
  ]);
}
