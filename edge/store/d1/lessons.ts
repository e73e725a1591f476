// Bytes are kept as base64, since D1 sends a BLOB as a list of numbers.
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
import { RELEARNT_AFTER_REMOVAL } from "../lessons.ts";
import { pageOf, parsed, run, selectAll, statement, transaction, WRITER } from "./queries.ts";

/** In characters, against D1's 2 MB for a row. */
const SNAPSHOT_PART = 1_600_000;
/** Bounds on one read, which keep it within a request's time. */
const MAX_CHANGES = 500;
const MAX_BYTES = 300_000;

const SNAPSHOT_THROUGH = "coalesce((SELECT max(through) FROM live_sums), 0)";
const HEAD = `coalesce((SELECT max(seq) FROM lesson_changes), ${SNAPSHOT_THROUGH})`;

const CHANGES = `SELECT seq, turn, removed, added FROM (
  SELECT *, total(length(coalesce(removed, '')) + length(coalesce(added, '')))
    OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
  FROM (SELECT * FROM lesson_changes WHERE seq > ? ORDER BY seq LIMIT ${MAX_CHANGES})
) WHERE before < ${MAX_BYTES} ORDER BY seq`;
const STATE = `SELECT ${HEAD} AS head, EXISTS (SELECT 1 FROM stale_subjects) AS hasStale, models, reached
  FROM (SELECT 1) LEFT JOIN live_revision`;

function lessonText({ vectors, ...lesson }: Lesson): string {
  return JSON.stringify({ ...lesson, vectors: vectors.map((vector) => vector.toBase64()) });
}

function lessonOf(body: string | null): Lesson | undefined {
  const lesson = parsed<Omit<Lesson, "vectors"> & { vectors: string[] }>(body);
  return lesson && { ...lesson, vectors: lesson.vectors.map((vector) => Uint8Array.fromBase64(vector)) };
}

type ChangeRow = { seq: number; turn: number | null; removed: string | null; added: string | null };
type StateRow = { head: number; hasStale: number; models: string | null; reached: number | null };

/** Runs `first` and reads the news in one transaction. */
async function withNews(
  db: D1Database,
  first: D1PreparedStatement[],
  after: number,
): Promise<{ rows: unknown[]; news: LiveNews }> {
  const results = await transaction(db, [
    ...first,
    statement(db, "SELECT through, bytes FROM live_sums WHERE through > ? ORDER BY through, part", after),
    statement(db, CHANGES, after),
    db.prepare(STATE),
  ]);
  const [parts, changes, [state]] = results.slice(first.length).map((result) => result.results) as [
    { through: number; bytes: string }[],
    ChangeRow[],
    StateRow[],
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
    head: state.head,
    hasStale: Boolean(state.hasStale),
    revision: state.models === null ? undefined : { models: state.models, reached: state.reached ?? undefined },
  };
  return { rows: results[0].results, news };
}

export async function liveNews(db: D1Database, after: number): Promise<LiveNews> {
  return (await withNews(db, [], after)).news;
}

const latestOfEachWay = (where: string, post: string): string => `SELECT json_group_array(json_object(
    'seq', seq, 'at', at, 'label', label, 'source', source, 'via', via, 'action', action, 'writer', ${WRITER}, 'post', ${post},
    'whole', json(iif(whole, 'true', 'false'))
  )) FROM labels WHERE seq IN (
    SELECT first_value(seq) OVER (PARTITION BY source, via ORDER BY at DESC, seq DESC) FROM labels WHERE ${where} AND NOT undone
  )`;

// The subjects asked for come first.
const STALE = pageOf(
  `SELECT subject, turn, subject IN (SELECT value FROM json_each(?1)) AS asked,
     (SELECT body FROM lessons WHERE subject = stale.subject) AS lesson,
     iif(instr(subject, ':'), (${latestOfEachWay("whole AND writer = stale.subject", "NULL")}),
       (${latestOfEachWay("post_key = stale.subject", "json(post)")})) AS post
   FROM stale_subjects AS stale WHERE turn IN (
     SELECT turn FROM stale_subjects WHERE subject IN (SELECT value FROM json_each(?1))
     UNION SELECT * FROM (SELECT turn FROM stale_subjects ORDER BY turn DESC LIMIT ?2)
   )`,
  "asked DESC, instr(subject, ':') = 0, turn DESC",
  MAX_BYTES,
);

export async function staleSubjects(
  db: D1Database,
  { subjects, others }: StaleQuery,
  after: number,
): Promise<{ stale: StaleSubject[]; news: LiveNews }> {
  const { rows, news } = await withNews(db, [statement(db, STALE, JSON.stringify(subjects), others)], after);
  const stale = (rows as { subject: string; turn: number; lesson: string | null; post: string }[]).map((row) => ({
    subject: row.subject,
    turn: row.turn,
    lesson: lessonOf(row.lesson),
    labels: (JSON.parse(row.post) as StaleSubject["labels"]).map(({ post, ...label }) => ({
      ...label,
      post: post ?? undefined,
      hasText: Boolean(post),
      undone: false,
    })),
  }));
  return { stale, news };
}

const SENT = `(SELECT value ->> 'subject' AS subject, value ->> 'turn' AS turn, value ->> 'textKey' AS text_key,
  value ->> 'hasSteps' AS has_steps, value ->> 'body' AS body FROM json_each(?1)
  WHERE EXISTS (SELECT 1 FROM stale_subjects WHERE turn = value ->> 'turn'))`;

export async function saveLessons(db: D1Database, lessons: RevisedLesson[], basis: number): Promise<LiveNews> {
  const sent = lessons.map(({ lesson, ...rest }) => ({
    ...rest,
    hasSteps: Boolean(lesson?.steps.length),
    body: lesson && lessonText(lesson),
  }));
  const json = JSON.stringify(sent);
  const turns = (list: typeof sent): string => JSON.stringify(list.map(({ turn }) => turn));
  const statements = [
    statement(db, `DELETE FROM lessons WHERE subject IN (SELECT subject FROM ${SENT} WHERE body IS NULL)`, json),
    statement(
      db,
      `INSERT INTO lessons (subject, turn, text_key, has_steps, body) SELECT * FROM ${SENT} WHERE body IS NOT NULL
       ON CONFLICT (subject) DO UPDATE SET (turn, text_key, has_steps, body) = (excluded.turn, excluded.text_key, excluded.has_steps, excluded.body)
       WHERE body != excluded.body OR text_key IS NOT excluded.text_key`,
      json,
    ),
    statement(
      db,
      `INSERT OR REPLACE INTO stale_subjects (subject) SELECT subject FROM stale_subjects
       WHERE turn IN (SELECT value FROM json_each(?1)) AND (${SNAPSHOT_THROUGH} > ?2 OR EXISTS (
         SELECT 1 FROM lesson_changes WHERE seq > ?2 AND added IS NOT NULL AND turn NOT IN (SELECT value FROM json_each(?3))))`,
      turns(sent.filter(({ hasSteps }) => hasSteps)),
      basis,
      turns(sent),
    ),
    statement(db, "DELETE FROM stale_subjects WHERE turn IN (SELECT value FROM json_each(?))", turns(sent)),
  ];
  return (await withNews(db, statements, basis)).news;
}

export async function saveSnapshot(db: D1Database, { through, bytes }: Snapshot): Promise<void> {
  const text = bytes.toBase64();
  const insert = `INSERT OR IGNORE INTO live_sums SELECT ?1, ?2, ?3 WHERE ?1 >= ${SNAPSHOT_THROUGH}`;
  await transaction(db, [
    ...Array.from({ length: Math.ceil(text.length / SNAPSHOT_PART) }, (_, part) =>
      statement(db, insert, through, part, text.slice(part * SNAPSHOT_PART, (part + 1) * SNAPSHOT_PART)),
    ),
    statement(db, "DELETE FROM live_sums WHERE through < ?", through),
    statement(db, "DELETE FROM lesson_changes WHERE seq <= ?", through),
  ]);
}

export async function lessonsAfter(db: D1Database, id: number, limit: number): Promise<LessonSummary[]> {
  const rows = await selectAll<LessonSummary>(
    db,
    "SELECT id, subject, text_key AS textKey, has_steps AS hasSteps FROM lessons WHERE id > ? ORDER BY id LIMIT ?",
    id,
    limit,
  );
  return rows.map((row) => ({ ...row, textKey: row.textKey ?? undefined, hasSteps: Boolean(row.hasSteps) }));
}

export async function advanceRevision(
  db: D1Database,
  { models, reached }: Revision,
  subjects: string[],
): Promise<void> {
  await transaction(db, [
    statement(db, "INSERT OR REPLACE INTO live_revision VALUES (1, ?, ?)", models, reached),
    // The newest turn is taken first, and lessons are best revised in the order in which they were learnt.
    statement(
      db,
      "INSERT OR IGNORE INTO stale_subjects (subject) SELECT value FROM json_each(?)",
      JSON.stringify(subjects.toReversed()),
    ),
  ]);
}

/** Takes back the lessons of the labels that `where` picks, which has one parameter. It goes before they change. */
export function takeBackLessons(db: D1Database, where: string, parameter: string): D1PreparedStatement[] {
  const subjects = `SELECT post_key FROM labels WHERE ${where} AND post_key IS NOT NULL UNION SELECT writer FROM labels WHERE ${where} AND whole`;
  return [
    `INSERT OR REPLACE INTO stale_subjects (subject) SELECT subject FROM (
       SELECT id, subject FROM (
         SELECT id, subject, text_key FROM lessons WHERE id > (SELECT min(id) FROM lessons WHERE subject IN (${subjects}) AND has_steps)
         ORDER BY id LIMIT ${2 * RELEARNT_AFTER_REMOVAL}
       ) WHERE text_key IS NOT NULL AND subject NOT IN (${subjects}) ORDER BY id LIMIT ${RELEARNT_AFTER_REMOVAL}
     ) ORDER BY id DESC`,
    `INSERT OR REPLACE INTO stale_subjects (subject) ${subjects}`,
    `DELETE FROM lessons WHERE subject IN (${subjects})`,
  ].map((sql) => statement(db, sql, parameter));
}

/** Every isolate holds a mark or two for each. */
const MAX_POST_LESSONS = 100_000;

export async function pruneLessons(db: D1Database): Promise<void> {
  await run(
    db,
    `DELETE FROM lessons WHERE id IN (SELECT id FROM lessons
    WHERE id <= (SELECT max(id) FROM lessons) - ${MAX_POST_LESSONS} AND NOT instr(subject, ':') LIMIT 2000)`,
  );
}
