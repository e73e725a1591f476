import type { Rule, StoredRule } from "../records.ts";
import { selectAll, statement } from "./queries.ts";

export function listRules(db: D1Database): Promise<StoredRule[]> {
  return selectAll(db, "SELECT * FROM rules ORDER BY id DESC");
}

export async function insertRule(db: D1Database, rule: Rule, most: number): Promise<StoredRule | undefined> {
  const [added] = await selectAll<StoredRule>(
    db,
    `INSERT INTO rules (action, kind, value) SELECT ?, ?, ? WHERE (SELECT count(*) FROM rules) < ?
     ON CONFLICT DO UPDATE SET value = value RETURNING *`,
    rule.action,
    rule.kind,
    rule.value,
    most,
  );
  return added;
}

export async function removeRule(db: D1Database, id: string): Promise<boolean> {
  return (await statement(db, "DELETE FROM rules WHERE id = ?", id).run()).meta.changes > 0;
}
