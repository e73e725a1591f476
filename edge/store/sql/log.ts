// Writing the log, and reading one decision.
import sql, { raw } from "sql-template-tag";
import type { DecisionState } from "../../../shared/scoring/decision-state.ts";
import { timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { Decision, Flag, SampleDay } from "../records.ts";
import { ARMS_COUNTED, countByArms, countHourly } from "./parts/counts.ts";
import { erasedSince } from "./parts/erased.ts";
import { completeFromLog } from "./parts/label-changes.ts";
import { IN_FORCE, WAITS_IN } from "./parts/label-state.ts";
import { fromRow, lastOf, list } from "./parts/rows.ts";
import { addToRecords } from "./parts/writers.ts";

const JSON_FIELDS = ["lineup", "stances", "scores", "hostId", "blog", "promotes", "reasons", "post"];
const FIELDS = [
  ..."id postKey unsignedKey writer sender verdict picked weight experiment arm terms likeness grams".split(" "),
  ...JSON_FIELDS,
];
const columnOf = (field: string): string => field.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`);
const forEachField = (text: (field: string) => string) => raw(FIELDS.map(text).join(", "));
const COLUMNS = forEachField(columnOf);
const AS_FIELDS = forEachField((field) => `${columnOf(field)} AS ${field}`);
const FROM_JSON = forEachField(
  (field) => `value ${JSON_FIELDS.includes(field) ? "->" : "->>"} '${field}' AS ${columnOf(field)}`,
);

/** In characters of up to three bytes, against D1's 2 MB for a string. */
const MAX_PARAMETER = 500_000;

function inChunks(decisions: Decision[]): string[] {
  const chunks: string[] = [];
  for (const decision of decisions) {
    const row = JSON.stringify({ ...decision, ofWriter: undefined, at: timeOf(decision.id) });
    const last = chunks.length - 1;
    if (last >= 0 && chunks[last].length + row.length < MAX_PARAMETER) chunks[last] += `,${row}`;
    else chunks.push(row);
  }
  return chunks.map((rows) => `[${rows}]`);
}

/** Returns the bytes that the whole database takes. */
export async function logDecisions(db: Driver, decisions: Decision[]): Promise<number> {
  const ids = list(decisions.map(({ id }) => id));
  // OFFSET keeps the subquery apart, or SQLite would write the whole row out again for each column.
  const inserts = inChunks(decisions).map(
    (rows) => sql`INSERT INTO decisions (${COLUMNS}, waits_in) SELECT *, ${WAITS_IN} FROM (
      SELECT ${FROM_JSON} FROM (SELECT value FROM json_each(${rows}) LIMIT -1 OFFSET 0)
      WHERE NOT ${erasedSince(sql`(value ->> 'at')`, sql`value ->> 'erasureKeys'`)}) AS copy`,
  );
  const [labelsAhead] = await db
    .batch([
      sql`SELECT 1 FROM labels WHERE decision IN ${ids} AND +post_key IS NULL LIMIT 1`,
      ...inserts,
      ...addToRecords(decisions),
      countHourly(sql`id IN ${ids}`, { scored: 1, logged: 1 }),
      countByArms(sql`id IN ${ids} AND +id <= ${ARMS_COUNTED}`),
    ])
    // A second try after a lost answer fails as a whole, and so counts nothing twice.
    .catch((error: Error) => (error.message.includes("UNIQUE constraint failed") ? [] : Promise.reject(error)));
  if (labelsAhead?.length !== 0) await db.batch(completeFromLog(ids));
  return db.bytes;
}

export async function findDecision(db: Driver, id: string): Promise<Decision | undefined> {
  const [row] = await db.query<object>(sql`SELECT ${AS_FIELDS} FROM decisions WHERE id = ${id}`);
  return row && fromRow(row, JSON_FIELDS);
}

/** Once the log is pruned, a label still knows its decision. */
export async function decisionState(db: Driver, decision: string): Promise<DecisionState | undefined> {
  const [row] = await db.query<object>(sql`SELECT known.host_id AS id, known.verdict, label, source FROM (
      SELECT host_id, verdict, post_key FROM decisions WHERE id = ${decision}
      UNION ALL SELECT host_id, verdict, post_key FROM labels WHERE decision = ${decision} AND verdict IS NOT NULL LIMIT 1
    ) AS known LEFT JOIN labels ON labels.post_key = known.post_key AND ${IN_FORCE}`);
  return row && { decision, ...fromRow<Omit<DecisionState, "decision">>(row, ["id"]) };
}

/** Lists the latest copy of a post under Held, unless a moderator has labelled it. Undefined if the log does not have it. */
export async function reportPost(
  db: Driver,
  of: { decision?: string; postKey?: string },
): Promise<{ decision: string; listed: Flag } | undefined> {
  const which = sql`id = (SELECT max(id) FROM decisions WHERE id = ${of.decision} OR post_key = ${of.postKey})`;
  const [row] = await lastOf<{ decision: string; listed: Flag }>(db, [
    sql`UPDATE decisions SET picked = 'reported' WHERE ${which} AND picked IS NOT 'reported' AND (waits_in IS NOT 'held' OR picked = 'held')`,
    sql`UPDATE decisions AS copy SET waits_in = ${WAITS_IN} WHERE ${which} AND waits_in IS NOT (${WAITS_IN})`,
    sql`SELECT id AS decision, waits_in IS 'held' AS listed FROM decisions WHERE ${which}`,
  ]);
  return row;
}

/** That day's and the day's before. A day is counted from 1970. */
export async function sampleDays(db: Driver, day: number): Promise<SampleDay[]> {
  const rows = await db.query<SampleDay & { day: number }>(
    sql`SELECT * FROM sample_days WHERE day IN (${day}, ${day - 1})`,
  );
  return [day, day - 1].map((wanted) => rows.find((row) => row.day === wanted) ?? { taken: 0, offered: 0 });
}

/** False, with nothing added, if the day would then have more than `most` posts, or has counted the decision `id` already. */
export async function addToSample(
  db: Driver,
  day: number,
  added: SampleDay,
  most: number,
  id: string,
): Promise<boolean> {
  const rows = await db.query(sql`INSERT INTO sample_days VALUES (${day}, ${added.taken}, ${added.offered}, ${id})
    ON CONFLICT DO UPDATE SET taken = taken + excluded.taken, offered = offered + excluded.offered, last_id = excluded.last_id
    WHERE taken + excluded.taken <= ${most} AND last_id IS NOT excluded.last_id RETURNING 1`);
  return rows.length > 0;
}
