import { timeOf } from "../decision-id.ts";
import type { Decision } from "../records.ts";
import { erasedSince } from "./erase.ts";
import { parsed, selectAll, statement, transaction, WRITER } from "./queries.ts";

const FIELDS = [
  "id",
  "postKey",
  "unsignedKey",
  "writer",
  "subjects",
  "experiment",
  "arm",
  "verdict",
  "picked",
  "weight",
  "stances",
  "scores",
  "post",
];
const COLUMNS = FIELDS.join(", ").replaceAll("Key", "_key");

// Rows travel as one JSON array, since a statement takes 100 parameters and a request 50 statements.
const INSERT = `INSERT INTO decisions (bytes, ${COLUMNS})
  SELECT length(CAST(value AS BLOB)), ${FIELDS.map((field) => `value ->> '${field}'`).join(", ")} FROM json_each(?)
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

const FIND = `SELECT id, post_key AS postKey, unsigned_key AS unsignedKey, ${WRITER} AS writer, subjects, experiment, arm, verdict, picked, weight,
  stances, scores, post FROM decisions WHERE id = ?`;

export async function findDecision(db: D1Database, id: string): Promise<Decision | undefined> {
  type DecisionRow = Omit<Decision, "stances" | "scores" | "post"> & Record<"stances" | "scores" | "post", string>;
  const [row] = await selectAll<DecisionRow>(db, FIND, id);
  return (
    row && {
      ...row,
      unsignedKey: row.unsignedKey ?? undefined,
      picked: row.picked ?? undefined,
      weight: row.weight ?? undefined,
      stances: JSON.parse(row.stances),
      scores: JSON.parse(row.scores),
      post: parsed(row.post),
    }
  );
}
