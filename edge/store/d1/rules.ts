import type { Rule, RuleList, StoredRule } from "../records.ts";
import { run, selectAll } from "./queries.ts";

export async function readRules(db: D1Database, known?: number): Promise<RuleList | undefined> {
  const [{ value: version }, ...pages] = await selectAll<{ value: string }>(
    db,
    `SELECT version AS value FROM rules_version
     UNION ALL SELECT rules FROM rule_pages WHERE page >= (SELECT 0 FROM rules_version WHERE version IS NOT ?)`,
    known,
  );
  if (Number(version) === known) return undefined;
  const rules = pages.flatMap(({ value }) => Object.values<StoredRule>(JSON.parse(value)));
  return { version: Number(version), rules };
}

export async function insertRule(db: D1Database, rule: Rule, most: number): Promise<StoredRule | undefined> {
  const [added] = await selectAll<StoredRule>(
    db,
    `INSERT INTO rules (action, kind, value) SELECT ?, ?, ? WHERE (SELECT total(count) FROM rule_pages) < ?
     ON CONFLICT DO UPDATE SET value = value RETURNING *`,
    rule.action,
    rule.kind,
    rule.value,
    most,
  );
  return added;
}

export async function removeRule(db: D1Database, id: string): Promise<boolean> {
  return (await run(db, "DELETE FROM rules WHERE id = ?", id)).meta.changes > 0;
}
