import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";

/** The rows of the table `state`, and what the number and the text of each are. */
type Name =
  | "rules" // Their version, and all that scoring needs of them as JSON, so that a new isolate reads one row.
  | "retraining" // When it last ran, and what it said as JSON.
  | "arms counted" // No number, and the id up to which `arm_counts` has the log.
  | "pruned" // When the log last was.
  | "webhooks paused" // Until when, and to which address.
  | "relearning"; // The last lesson that was learnt again from zero, and for which arms.

export const stateOf = (name: Name): Sql => sql`state WHERE name = ${name}`;

export const setState = (name: Name, number: number | Sql | undefined, text?: string | Sql, isDue: Sql | 1 = 1): Sql =>
  sql`INSERT INTO state SELECT ${name}, ${number}, ${text} WHERE ${isDue} ON CONFLICT DO UPDATE SET number = excluded.number, text = excluded.text`;
