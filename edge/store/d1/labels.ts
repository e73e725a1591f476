import type { Action, GivenLabel, LabelEntry, NewLabel, StoredPost } from "../records.ts";
import { erasedSince } from "./erase.ts";
import { takeBackLessons } from "./lessons.ts";
import { tellHost } from "./outbox.ts";
import { fromRow, run, selectAll, statement, transaction, WRITER } from "./queries.ts";

/** What a label copies from its decision. */
export const COPIED =
  "post_key, writer, subjects, experiment, weight, stances, post, unsigned_key, lineup, verdict, host_id";
/** The first six parameters are the `givenValues`. */
export const INSERT_LABEL = `INSERT INTO labels (at, action, label, source, via, moderator, decision, ${COPIED}, whole, twins) SELECT ?1, ?2, ?3, ?4, ?5, ?6,`;

export const givenValues = ({ at, action, label, source, via, moderator }: GivenLabel): unknown[] => [
  at,
  action,
  label,
  source,
  via,
  moderator,
];

const ENTRIES = `SELECT seq, at, label, source, via, action, moderator, undone, post_key AS postKey, decision, post IS NOT NULL AS hasText FROM labels`;

async function entriesWhere(db: D1Database, column: string, value: string): Promise<LabelEntry[]> {
  const rows = await selectAll<LabelEntry>(db, `${ENTRIES} WHERE ${column} = ? ORDER BY seq`, value);
  return rows.map((row) => ({
    ...fromRow<LabelEntry>(row),
    undone: Boolean(row.undone),
    hasText: Boolean(row.hasText),
  }));
}

export const labelsOnPost = (db: D1Database, postKey: string): Promise<LabelEntry[]> =>
  entriesWhere(db, "post_key", postKey);
export const labelsOnDecision = (db: D1Database, id: string): Promise<LabelEntry[]> => entriesWhere(db, "decision", id);

export async function labelledPost(db: D1Database, postKey: string): Promise<StoredPost | undefined> {
  const [row] = await selectAll<object>(
    db,
    `SELECT post_key AS postKey, ${WRITER} AS writer, subjects, unsigned_key AS unsignedKey, host_id AS hostId, post
     FROM labels WHERE post_key = ? ORDER BY post IS NULL, seq LIMIT 1`,
    postKey,
  );
  return row && fromRow(row, ["post", "hostId"]);
}

// A post that is not yet known has no key, and is told by its decision.
const isRepeated = (where: string): string => `EXISTS (SELECT 1 FROM labels WHERE ${where} AND +seq > ?20
  AND label = ?3 AND source = ?4 AND via = ?5 AND whole = ?19 AND NOT undone)`;
const ADD = `${INSERT_LABEL} ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, NULL
  WHERE NOT iif(?8 IS NULL, ${isRepeated("decision = ?7")}, ${isRepeated("post_key = ?8")}) AND NOT ${erasedSince("?1", "?21")}`;

export async function addLabel(db: D1Database, label: NewLabel, seen: number): Promise<void> {
  const { decision, postKey, writer, subjects, experiment, weight, unsignedKey, verdict } = label;
  const [stances, post, lineup, hostId] = [label.stances, label.post, label.lineup, label.hostId].map((value) =>
    JSON.stringify(value),
  );
  const copied = [postKey, writer, subjects, experiment, weight, stances, post, unsignedKey, lineup, verdict, hostId];
  const rest = [Number(label.whole ?? false), seen, label.erasureKeys?.join() ?? subjects];
  await transaction(db, [
    statement(db, ADD, ...givenValues(label), decision, ...copied, ...rest),
    ...(await tellHost(db, label, "1")),
  ]);
}

export async function renewLabel(db: D1Database, seq: number, at: number): Promise<void> {
  await run(db, "UPDATE labels SET at = ?2 WHERE seq = ?1 AND at < ?2", seq, at);
}

export async function keepIdentity(db: D1Database, { postKey, subjects }: StoredPost): Promise<void> {
  const sql =
    "INSERT OR IGNORE INTO other_identities SELECT ?1, ?2 WHERE (SELECT min(subjects != ?2) FROM labels WHERE post_key = ?1)";
  await run(db, sql, postKey, subjects);
}

export async function completeLabels(db: D1Database, stored: StoredPost, decision: string | undefined): Promise<void> {
  const { postKey, writer, subjects, unsignedKey, post } = stored;
  const identify =
    "UPDATE labels SET post_key = ?, writer = ?, subjects = ?, unsigned_key = ? WHERE decision = ? AND +post_key IS NULL";
  await transaction(db, [
    statement(db, identify, postKey, writer, subjects, unsignedKey, decision),
    // Setting the key again tells the triggers.
    statement(
      db,
      "UPDATE labels SET post_key = ?1, post = ?2 WHERE post_key = ?1 AND post IS NULL",
      postKey,
      JSON.stringify(post),
    ),
  ]);
}

export async function undoLabels(db: D1Database, undo: Action): Promise<number> {
  const { action, at, moderator } = undo;
  const where = "action = ?1 AND NOT undone";
  const results = await transaction<{ count: number }>(db, [
    ...takeBackLessons(db, where, action),
    statement(db, `UPDATE labels SET undone = 1, undone_at = ?2, undone_by = ?3 WHERE ${where}`, action, at, moderator),
    ...(await tellHost(db, undo, "undone_at = ?3", true)),
    statement(db, "SELECT count(*) AS count FROM labels WHERE action = ? AND undone_at = ?", action, at),
  ]);
  return results[results.length - 1].results[0].count;
}
