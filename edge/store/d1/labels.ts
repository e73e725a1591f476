import type { GivenLabel, LabelEntry, NewLabel, StoredPost } from "../records.ts";
import { takeBackLessons } from "./lessons.ts";
import { parsed, selectAll, statement, WRITER } from "./queries.ts";

const COPIED = "post_key, writer, subjects, experiment, weight, stances, post";
const FROM_DECISION = COPIED.replace(/\w+/g, "decisions.$&");
const INSERT = `INSERT INTO labels (at, action, label, source, via, decision, ${COPIED}, whole)`;

/** Completes the labels that overtook their decisions' log writes. It goes before anything that reads labels or prunes the log. */
export function settleLabels(db: D1Database, latest?: number): D1PreparedStatement {
  const recent = latest ? `AND seq > (SELECT max(seq) FROM labels) - ${latest}` : "";
  return db.prepare(
    `UPDATE labels SET (${COPIED}) = (${FROM_DECISION}) FROM decisions
     WHERE labels.post_key IS NULL ${recent} AND decisions.id = labels.decision`,
  );
}

/** A log write is late by moments or never comes, so a feedback call need not look at older labels. */
const RECENT_LABELS = 100;

const ENTRIES =
  "SELECT seq, at, label, source, via, action, undone, post_key AS postKey, post IS NOT NULL AS hasText FROM labels";

function entriesOf(rows: LabelEntry[]): LabelEntry[] {
  return rows.map((row) => ({
    ...row,
    undone: Boolean(row.undone),
    postKey: row.postKey ?? undefined,
    hasText: Boolean(row.hasText),
  }));
}

export async function labelsOnPost(db: D1Database, postKey: string): Promise<LabelEntry[]> {
  const [, { results }] = await db.batch<LabelEntry>([
    settleLabels(db, RECENT_LABELS),
    statement(db, `${ENTRIES} WHERE post_key = ? ORDER BY seq`, postKey),
  ]);
  return entriesOf(results);
}

export async function labelsOnDecision(db: D1Database, id: string): Promise<LabelEntry[]> {
  return entriesOf(await selectAll(db, `${ENTRIES} WHERE decision = ? ORDER BY seq`, id));
}

export async function labelledPost(db: D1Database, postKey: string): Promise<StoredPost | undefined> {
  const [row] = await selectAll<{ writer: string; subjects: string; post: string | null }>(
    db,
    `SELECT ${WRITER} AS writer, subjects, post FROM labels WHERE post_key = ? ORDER BY post IS NULL, seq LIMIT 1`,
    postKey,
  );
  return row && { postKey, ...row, post: parsed(row.post) };
}

const givenValues = ({ at, action, label, source, via }: GivenLabel): unknown[] => [at, action, label, source, via];

const ADD = `${INSERT} SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?16
  WHERE NOT EXISTS (
    SELECT 1 FROM labels WHERE post_key IS ?7 AND (?7 IS NOT NULL OR decision = ?6) AND seq > ?14
      AND label = ?3 AND source = ?4 AND via = ?5 AND whole = ?16 AND NOT undone
  ) AND NOT EXISTS (SELECT 1 FROM erasures WHERE subject IN (SELECT value FROM json_each(?15)) AND at > ?1)`;

export async function addLabel(db: D1Database, label: NewLabel, seen: number): Promise<void> {
  const { decision, postKey, writer, subjects, experiment, weight, stances, post } = label;
  const copied = [postKey, writer, subjects, experiment, weight, JSON.stringify(stances), JSON.stringify(post)];
  const subjectList = JSON.stringify(subjects?.split(" ") ?? []);
  await statement(
    db,
    ADD,
    ...givenValues(label),
    decision,
    ...copied,
    seen,
    subjectList,
    Number(label.whole ?? false),
  ).run();
}

export async function completeLabels(db: D1Database, stored: StoredPost, decision: string | undefined): Promise<void> {
  await statement(
    db,
    `UPDATE labels SET post_key = ?1, writer = ?2, subjects = ?3, post = ?4
     WHERE post IS NULL AND (post_key = ?1 OR (decision = ?5 AND post_key IS NULL))`,
    stored.postKey,
    stored.writer,
    stored.subjects,
    JSON.stringify(stored.post),
    decision,
  ).run();
}

export async function labelWriter(db: D1Database, writer: string, label: GivenLabel): Promise<number> {
  const added = await selectAll(
    db,
    `${INSERT} SELECT ?, ?, ?, ?, ?, id, ${COPIED}, 0 FROM decisions WHERE ${WRITER} = ?
       AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key AND source = 'moderator' AND NOT undone)
     GROUP BY post_key RETURNING 1`,
    ...givenValues(label),
    writer,
  );
  return added.length;
}

export async function undoLabels(db: D1Database, action: string): Promise<number> {
  const where = "action = ?1 AND NOT undone";
  const results = await db.batch([
    ...takeBackLessons(db, where, action),
    statement(db, `UPDATE labels SET undone = 1 WHERE ${where}`, action),
  ]);
  return results[results.length - 1].meta.changes;
}
