// Counts of the log that outlast it. Each post is added to them once, so reading them costs little however large the log is.
import { HOUR } from "../../../shared/base/time.ts";
import { AFTER_ALL_IDS, idAt, TIME_DIGITS, timeOf } from "../decision-id.ts";
import type { HourlyVerdicts, LoggedTally } from "../reports.ts";
import { fromRow, iso, run, statement, transaction } from "./queries.ts";

/** In milliseconds. Posts are added so much at a time, once their log writes must have come. The newest are counted afresh. */
const STEP = 60_000;
const LATEST_WRITE = 60_000;
const KEPT_FOR = 400 * 24 * HOUR;

/** SQLite cannot read hexadecimal. */
const TIME_OF_ID = Array.from(
  { length: TIME_DIGITS },
  (_, i) => `(instr('123456789abcdef', substr(id, ${i + 1}, 1)) << ${4 * (TIME_DIGITS - 1 - i)})`,
).join(" + ");

/** Rows of release 0.1.0 name their models only among the scores. */
export const LINEUP = "coalesce(lineup, (SELECT json_group_object(key, value ->> 'model') FROM json_each(scores)))";
const UNCOUNTED = "FROM decisions WHERE id > (SELECT id FROM counted_through) AND id <= ?1";
const BY_HOUR = `SELECT (${TIME_OF_ID}) / ${HOUR} AS hour, sum(verdict = 'allow'), sum(verdict = 'review'), sum(verdict = 'spam') ${UNCOUNTED} GROUP BY 1`;
const BY_ARMS = `SELECT experiment, ${LINEUP}, verdict, stances, count(*), min(id), max(id) ${UNCOUNTED} GROUP BY 1, 2, 3, 4`;

/** Counts the posts that are old enough, and at least those up to the id `through`. */
function countPosts(db: D1Database, through = ""): D1PreparedStatement[] {
  const last = [through, idAt(Math.floor((Date.now() - LATEST_WRITE) / STEP) * STEP)].sort()[1];
  return [
    `INSERT INTO hourly_verdicts ${BY_HOUR}
     ON CONFLICT DO UPDATE SET allow = allow + excluded.allow, review = review + excluded.review, spam = spam + excluded.spam`,
    `INSERT INTO arm_counts ${BY_ARMS} ON CONFLICT DO UPDATE SET count = count + excluded.count, last_id = excluded.last_id`,
    "UPDATE counted_through SET id = ?1 WHERE id < ?1",
  ].map((sql) => statement(db, sql, last));
}

/** It goes before the log is pruned up to the id `through`. */
export async function rollUp(db: D1Database, through: string): Promise<void> {
  const { results } = await run<{ id: string | null }>(
    db,
    "SELECT max(id) AS id FROM decisions WHERE id <= ?",
    through,
  );
  const oldest = Date.now() - KEPT_FOR;
  await transaction(db, [
    ...countPosts(db, results[0].id ?? ""),
    statement(db, "DELETE FROM hourly_verdicts WHERE hour < ?", Math.floor(oldest / HOUR)),
    statement(db, "DELETE FROM arm_counts WHERE last_id < ?", idAt(oldest)),
  ]);
}

async function withUncounted<T>(db: D1Database, sql: string, ...parameters: unknown[]): Promise<T[]> {
  const results = await transaction<T>(db, [...countPosts(db), statement(db, sql, AFTER_ALL_IDS, ...parameters)]);
  return results[results.length - 1].results;
}

export async function readHours(db: D1Database, since: number): Promise<HourlyVerdicts[]> {
  const sql = `SELECT * FROM hourly_verdicts WHERE hour >= ?2 UNION ALL ${BY_HOUR}`;
  const hours = new Map<number, HourlyVerdicts>();
  for (const { hour, allow, review, spam } of await withUncounted<Omit<HourlyVerdicts, "hour"> & { hour: number }>(
    db,
    sql,
    Math.floor(since / HOUR),
  )) {
    const sum = hours.get(hour) ?? { allow: 0, review: 0, spam: 0 };
    hours.set(hour, {
      hour: iso(hour * HOUR),
      allow: sum.allow + allow,
      review: sum.review + review,
      spam: sum.spam + spam,
    });
  }
  return [...hours.values()];
}

export async function readArmCounts(db: D1Database): Promise<LoggedTally[]> {
  const rows = await withUncounted<{ first_id: string; last_id: string }>(
    db,
    `SELECT * FROM arm_counts UNION ALL ${BY_ARMS}`,
  );
  return rows.map(({ first_id, last_id, ...row }) => ({
    ...fromRow<LoggedTally>(row, ["lineup", "stances"]),
    first: timeOf(first_id),
    last: timeOf(last_id),
  }));
}
