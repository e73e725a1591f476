// The counts that go with the log, so that no page has to read it all.
import type { Sql } from "sql-template-tag";
import sql, { raw } from "sql-template-tag";
import { HOUR } from "../../../../shared/base/time.ts";
import { TIME_DIGITS } from "../../decision-id.ts";
import { stateOf } from "./state.ts";

/** SQLite cannot read hexadecimal. */
const TIME_OF_ID = Array.from(
  { length: TIME_DIGITS },
  (_, i) => `(instr('123456789abcdef', substr(id, ${i + 1}, 1)) << ${4 * (TIME_DIGITS - 1 - i)})`,
).join(" + ");

const LONG_COLUMNS =
  "writer sender terms likeness grams promotes lineup stances scores host_id blog reasons post".split(" ");
const RECORD = LONG_COLUMNS.reduce((sum, column) => `${sum} + coalesce(octet_length(${column}), 0)`, "110");

/**
 * What a row of the log takes on disk, by SQLite's file format for a table with no rowid: past 1,002 bytes, further pages
 * hold 4,092 each, and at least 489 stay in the tree, whose pages are about 85% full. Its index rows come on top.
 * `hourly_counts` holds sums of this, so a change needs a migration.
 */
export const DISK_BYTES: Sql = raw(`(SELECT 4096 * pages + max(min(n, 489), n - 4092 * pages) * 100 / 85
  FROM (SELECT n, (n + 3089) / 4092 AS pages FROM (SELECT ${RECORD} AS n))) + 240 + coalesce(length(terms), 0)`);

/** Adds the decisions that `which` picks to `hourly_counts`, each so many times. */
export function countHourly(which: Sql, { scored = 0, logged }: { scored?: 0 | 1; logged: 1 | -1 }): Sql {
  return sql`INSERT INTO hourly_counts
    SELECT ${raw(`(${TIME_OF_ID}) / ${HOUR}`)}, verdict, ${scored} * count(*), ${logged} * count(*), ${logged} * sum(${DISK_BYTES})
    FROM decisions WHERE ${which} GROUP BY 1, 2
    ON CONFLICT DO UPDATE SET scored = scored + excluded.scored, logged = logged + excluded.logged, bytes = bytes + excluded.bytes`;
}

/** `arm_counts` has the posts up to this id. Later ones are added now and then, which saves a written row on each. */
export const ARMS_COUNTED: Sql = sql`coalesce((SELECT text FROM ${stateOf("arms counted")}), '')`;

export const byArms = (which: Sql): Sql =>
  sql`SELECT experiment, lineup, verdict, stances, count(*), min(id), max(id) FROM decisions WHERE ${which} GROUP BY 1, 2, 3, 4`;

export function countByArms(which: Sql): Sql {
  return sql`INSERT INTO arm_counts ${byArms(which)}
    ON CONFLICT DO UPDATE SET count = count + excluded.count, last_id = max(last_id, excluded.last_id)`;
}

export const deleteDecisions = (which: Sql): Sql[] => [
  countHourly(which, { logged: -1 }),
  countByArms(sql`${which} AND +id > ${ARMS_COUNTED}`),
  sql`DELETE FROM decisions WHERE ${which}`,
];
