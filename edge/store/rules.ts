import type { Rule } from "../../shared/rules.ts";
import type { StoredRule } from "../admin-types.ts";
import { Problem } from "../problem.ts";
import { selectAll } from "./database.ts";

/** Every isolate reads them all. */
const MAX_RULES = 2000;

export function listRules(db: D1Database): Promise<StoredRule[]> {
  return selectAll(db, "SELECT * FROM rules ORDER BY id DESC");
}

export async function addRule(db: D1Database, { action, kind, value }: Rule): Promise<StoredRule> {
  const [rule] = await selectAll<StoredRule>(
    db,
    `INSERT INTO rules (action, kind, value) SELECT ?, ?, ? WHERE (SELECT count(*) FROM rules) < ${MAX_RULES}
     ON CONFLICT DO UPDATE SET value = value RETURNING *`,
    ...[action, kind, value],
  );
  if (!rule)
    throw new Problem(413, `There are ${MAX_RULES} rules already. Delete some, and label those posts in their place.`);
  return rule;
}

export async function deleteRule(db: D1Database, id: string): Promise<boolean> {
  return (await db.prepare("DELETE FROM rules WHERE id = ?").bind(id).run()).meta.changes > 0;
}
