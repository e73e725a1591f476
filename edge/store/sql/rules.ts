import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { Rule, RuleList, StoredRule } from "../records.ts";
import { setState, stateOf } from "./parts/state.ts";

const RULE = sql`json_patch(json_object('id', id, 'action', action, 'kind', kind, 'value', value), details)`;

/** Goes after any change to the rules. */
const PUBLISH = setState(
  "rules",
  sql`coalesce((SELECT number FROM ${stateOf("rules")}), 0) + 1`,
  sql`(SELECT json_group_array(json_remove(${RULE}, '$.note', '$.by', '$.at')) FROM rules)`,
);

/** Without their notes. Undefined if they are still at version `known`. */
export async function rulesInForce(db: Driver, known: number | undefined): Promise<RuleList | undefined> {
  const [row] = await db.query<{ number: number; text: string }>(
    sql`SELECT number, text FROM ${stateOf("rules")} AND number IS NOT ${known}`,
  );
  return row && { version: row.number, rules: JSON.parse(row.text) };
}

/** Newest first. */
export async function listRules(db: Driver): Promise<StoredRule[]> {
  const [{ rules }] = await db.query<{ rules: string }>(
    sql`SELECT json_group_array(${RULE}) AS rules FROM (SELECT * FROM rules ORDER BY id DESC)`,
  );
  return JSON.parse(rules);
}

/** Of one that is there, it changes the details that are given. Undefined if there are `most` already. */
export async function addRule(db: Driver, rule: Rule, most: number): Promise<StoredRule | undefined> {
  const { action, kind, value, ...details } = rule;
  const isThere = sql`EXISTS (SELECT 1 FROM rules WHERE (action, kind, value) = (${action}, ${kind}, ${value})
    AND details -> 'blog' IS ${JSON.stringify(details.blog)} AND (details -> 'expires' IS NULL) = ${Number(!details.expires)})`;
  const [[added]] = await db.batch<{ rule: string }>([
    sql`INSERT INTO rules (action, kind, value, details) SELECT ${action}, ${kind}, ${value}, ${JSON.stringify(details)}
      WHERE (SELECT count(*) FROM rules) < ${most} OR ${isThere} ON CONFLICT DO UPDATE SET details = json_patch(details, excluded.details)
      RETURNING ${RULE} AS rule`,
    PUBLISH,
  ]);
  return added && JSON.parse(added.rule);
}

export async function deleteRule(db: Driver, id: string): Promise<boolean> {
  const [deleted] = await db.batch([sql`DELETE FROM rules WHERE id = ${id} RETURNING 1`, PUBLISH]);
  return deleted.length > 0;
}
