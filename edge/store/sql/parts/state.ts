import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";

/** The rows of the table `state`, and what the number and the text of each are. */
type Name =
  | "rules" // Their version, and all that scoring needs of them as JSON, so that a new isolate reads one row.
  | "pruned" // When the log last was.
  | "webhooks paused" // Until when, and to which address.
  | "live revision"; // The last lesson reached, or null once all are, and for which models they are being revised.

export const stateOf = (name: Name): Sql => sql`state WHERE name = ${name}`;

export const setState = (name: Name, number: number | Sql | undefined, text?: string | Sql): Sql =>
  sql`INSERT INTO state VALUES (${name}, ${number}, ${text}) ON CONFLICT DO UPDATE SET number = excluded.number, text = excluded.text`;
