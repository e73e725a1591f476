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
  const { action, kind, value, ...details } = rule;
  const [added] = await selectAll<{ id: number }>(
    db,
    `INSERT INTO rules (action, kind, value, details) SELECT ?1, ?2, ?3, ?4
     WHERE (SELECT total(count) FROM rule_pages) < ?5 OR EXISTS (SELECT 1 FROM rules WHERE (action, kind, value) = (?1, ?2, ?3))
     ON CONFLICT DO UPDATE SET details = excluded.details RETURNING id`,
    action,
    details.blog || details.expires ? `${kind} on ${details.blog ?? "*"}${details.expires ? " for a time" : ""}` : kind,
    value,
    JSON.stringify(details),
    most,
  );
  return added && { id: added.id, ...rule };
}

/** They stay in the list for a month, so that a moderator can see why a wave came back. */
export async function pruneRules(db: D1Database): Promise<void> {
  await run(db, "DELETE FROM rules WHERE details ->> 'expires' < strftime('%FT%T', 'now', '-30 days')");
}

export async function removeRule(db: D1Database, id: string): Promise<boolean> {
  return (await run(db, "DELETE FROM rules WHERE id = ?", id)).meta.changes > 0;
}
