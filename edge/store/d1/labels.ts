import type { GivenLabel, LabelEntry, NewLabel, StoredPost } from "../records.ts";
import { erasedSince } from "./erase.ts";
import { takeBackLessons } from "./lessons.ts";
import { idsWith, indexLog } from "./log-index.ts";
import { parsed, run, selectAll, statement, transaction, WRITER } from "./queries.ts";

const COPIED = "post_key, writer, subjects, experiment, weight, stances, post, unsigned_key";
const INSERT = `INSERT INTO labels (at, action, label, source, via, decision, ${COPIED}, whole)`;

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
  return entriesOf(await selectAll(db, `${ENTRIES} WHERE post_key = ? ORDER BY seq`, postKey));
}

export async function labelsOnDecision(db: D1Database, id: string): Promise<LabelEntry[]> {
  return entriesOf(await selectAll(db, `${ENTRIES} WHERE decision = ? ORDER BY seq`, id));
}

export async function labelledPost(db: D1Database, postKey: string): Promise<StoredPost | undefined> {
  const [row] = await selectAll<{ writer: string; subjects: string; unsignedKey: string | null; post: string | null }>(
    db,
    `SELECT ${WRITER} AS writer, subjects, unsigned_key AS unsignedKey, post FROM labels WHERE post_key = ? ORDER BY post IS NULL, seq LIMIT 1`,
    postKey,
  );
  return row && { postKey, ...row, unsignedKey: row.unsignedKey ?? undefined, post: parsed(row.post) };
}

const givenValues = ({ at, action, label, source, via }: GivenLabel): unknown[] => [at, action, label, source, via];

// A post that is not yet known has no key, and is told by its decision.
const isRepeated = (where: string): string => `EXISTS (SELECT 1 FROM labels WHERE ${where} AND +seq > ?16
  AND label = ?3 AND source = ?4 AND via = ?5 AND whole = ?15 AND NOT undone)`;
const ADD = `${INSERT} SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15
  WHERE NOT iif(?7 IS NULL, ${isRepeated("decision = ?6")}, ${isRepeated("post_key = ?7")}) AND NOT ${erasedSince("?1", "?17")}`;

export async function addLabel(db: D1Database, label: NewLabel, seen: number): Promise<void> {
  const { decision, postKey, writer, subjects, experiment, weight, stances, post, unsignedKey } = label;
  const copied = [
    postKey,
    writer,
    subjects,
    experiment,
    weight,
    JSON.stringify(stances),
    JSON.stringify(post),
    unsignedKey,
  ];
  const rest = [Number(label.whole ?? false), seen, label.erasureKeys?.join() ?? subjects];
  await run(db, ADD, ...givenValues(label), decision, ...copied, ...rest);
}

export async function renewLabel(db: D1Database, seq: number, at: number): Promise<void> {
  await run(db, "UPDATE labels SET at = ?2 WHERE seq = ?1 AND at < ?2", seq, at);
}

export async function keepIdentity(db: D1Database, { postKey, subjects }: StoredPost): Promise<void> {
  await run(db, "INSERT INTO sent_as VALUES (?, ?)", postKey, subjects);
}

export async function completeLabels(db: D1Database, stored: StoredPost, decision: string | undefined): Promise<void> {
  await transaction(db, [
    statement(
      db,
      "UPDATE labels SET post_key = ?, writer = ?, subjects = ?, unsigned_key = ? WHERE decision = ? AND +post_key IS NULL",
      stored.postKey,
      stored.writer,
      stored.subjects,
      stored.unsignedKey,
      decision,
    ),
    // Setting the key again tells the triggers.
    statement(
      db,
      "UPDATE labels SET post_key = ?1, post = ?2 WHERE post_key = ?1 AND post IS NULL",
      stored.postKey,
      JSON.stringify(stored.post),
    ),
  ]);
}

export async function labelWriter(db: D1Database, writer: string, label: GivenLabel): Promise<number> {
  await indexLog(db);
  // Counted apart from the insert, so that a second try gives the same number.
  const [, { results }] = await transaction<{ count: number }>(db, [
    statement(
      db,
      `${INSERT} SELECT ?1, ?2, ?3, ?4, ?5, id, ${COPIED}, 0 FROM decisions WHERE id IN (${idsWith("?6")}) AND ${WRITER} = ?6
         AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key AND source = 'moderator' AND NOT undone)
       GROUP BY post_key`,
      ...givenValues(label),
      writer,
    ),
    statement(db, "SELECT count(*) AS count FROM labels WHERE action = ? AND via = 'writer'", label.action),
  ]);
  return results[0].count;
}

export async function undoLabels(db: D1Database, action: string, at: number): Promise<number> {
  const where = "action = ?1 AND NOT undone";
  const results = await transaction<{ count: number }>(db, [
    ...takeBackLessons(db, where, action),
    statement(db, `UPDATE labels SET undone = 1, undone_at = ?2 WHERE ${where}`, action, at),
    statement(db, "SELECT count(*) AS count FROM labels WHERE action = ? AND undone_at = ?", action, at),
  ]);
  return results[results.length - 1].results[0].count;
}
