import { trainingLabel } from "../../../shared/post/history.ts";
import type { DecisionState } from "../../../shared/scoring/decision-state.ts";
import { timeOf } from "../decision-id.ts";
import type { Decision, LabelEntry, SampleDay } from "../records.ts";
import { erasedSince } from "./erase.ts";
import { fromRow, historyOf, selectAll, statement, transaction, WRITER } from "./queries.ts";

const FIELDS = [
  ...["id", "postKey", "unsignedKey", "writer", "subjects", "experiment", "arm", "verdict", "picked", "weight"],
  ...["terms", "likeness"],
];
const JSON_FIELDS = ["stances", "scores", "lineup", "hostId", "reasons", "post"];
const COLUMNS = [...FIELDS, ...JSON_FIELDS].map((field) =>
  field.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`),
);
const VALUES = [...FIELDS.map((field) => `value ->> '${field}'`), ...JSON_FIELDS.map((field) => `value -> '${field}'`)];

// Rows travel as one JSON array, since a statement takes 100 parameters and a request 50 statements.
// The column `bytes` must be filled, and release 0.1.0 prunes by it after a rollback.
// OFFSET keeps the subquery apart, or SQLite would write the whole row out again for each column.
const INSERT = `INSERT INTO decisions (bytes, ${COLUMNS.join(", ")})
  SELECT length(CAST(value AS BLOB)), ${VALUES.join(", ")} FROM (SELECT value FROM json_each(?) LIMIT -1 OFFSET 0)
  WHERE NOT ${erasedSince("(value ->> 'at')", "value ->> 'erasureKeys'")} ON CONFLICT DO NOTHING`;
/** In characters of up to three bytes, against D1's 2 MB for a string. */
const MAX_PARAMETER = 500_000;

export async function logDecisions(db: D1Database, decisions: Decision[]): Promise<number> {
  const chunks: string[] = [];
  for (const decision of decisions) {
    const row = JSON.stringify({ ...decision, at: timeOf(decision.id) });
    const last = chunks.length - 1;
    if (last >= 0 && chunks[last].length + row.length < MAX_PARAMETER) chunks[last] += `,${row}`;
    else chunks.push(row);
  }
  const [{ meta }] = await transaction(
    db,
    chunks.map((rows) => statement(db, INSERT, `[${rows}]`)),
  );
  return meta.size_after;
}

const FIND = `SELECT id, post_key AS postKey, unsigned_key AS unsignedKey, ${WRITER} AS writer, subjects, experiment, arm, verdict,
  picked, weight, stances, scores, lineup, host_id AS hostId, post FROM decisions WHERE id = ?`;

export async function findDecision(db: D1Database, id: string): Promise<Decision | undefined> {
  const [row] = await selectAll<object>(db, FIND, id);
  return row && fromRow(row, JSON_FIELDS);
}

/** Rows of release 0.1.0 have it only in the post. */
export const HOST_ID = "coalesce(host_id, post -> 'id')";

// Once the log is pruned, a label still knows its decision.
const STATE = `SELECT id, verdict, ${historyOf("known.post_key")} AS history FROM (
  SELECT ${HOST_ID} AS id, verdict, post_key FROM decisions WHERE decisions.id = ?1
  UNION ALL SELECT ${HOST_ID}, verdict, post_key FROM labels WHERE decision = ?1 AND verdict IS NOT NULL LIMIT 1
) AS known`;

export async function decisionState(db: D1Database, decision: string): Promise<DecisionState | undefined> {
  const [row] = await selectAll<object>(db, STATE, decision);
  if (!row) return undefined;
  const { history, ...known } = fromRow<Pick<DecisionState, "id" | "verdict"> & { history: LabelEntry[] }>(row, [
    "id",
    "history",
  ]);
  const standing = trainingLabel(history);
  return { decision, ...known, label: standing?.label, source: standing?.source };
}

export async function sampleDays(db: D1Database, day: number): Promise<[SampleDay, SampleDay]> {
  const rows = await selectAll<SampleDay & { day: number }>(
    db,
    "SELECT * FROM sample_days WHERE day IN (?1, ?1 - 1)",
    day,
  );
  const on = (wanted: number): SampleDay => rows.find((row) => row.day === wanted) ?? { taken: 0, offered: 0 };
  return [on(day), on(day - 1)];
}

export async function addToSample(
  db: D1Database,
  day: number,
  { taken, offered }: SampleDay,
  most: number,
): Promise<boolean> {
  const sql = `INSERT INTO sample_days VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET taken = taken + ?2, offered = offered + ?3 WHERE taken + ?2 <= ?4 RETURNING 1`;
  // Not tried again, since after a lost answer it would count twice.
  return (await statement(db, sql, day, taken, offered, most).all()).results.length > 0;
}
