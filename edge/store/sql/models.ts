// Which models were served, and what the last retraining said.
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { ModelHistory } from "../reports.ts";
import { iso, list } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

const LISTED = 20;

export async function noteServing(db: Driver, models: string[], at: number): Promise<void> {
  const ids = models.join(" ");
  await db.query(sql`INSERT INTO served_models (models, at) SELECT ${ids}, ${at}
    WHERE ${ids} IS NOT (SELECT models FROM served_models ORDER BY id DESC LIMIT 1)`);
}

export async function noteRetraining(
  db: Driver,
  outcome: { replaced: boolean; text: string },
  at: number,
): Promise<void> {
  await db.query(setState("retraining", at, JSON.stringify({ ...outcome, at: iso(at) })));
}

/** `models` are those that now answer callers. */
export async function modelHistory(db: Driver, models: string[]): Promise<ModelHistory> {
  const lastWithout = sql`(SELECT id FROM served_models WHERE NOT instr(models, value) ORDER BY id DESC LIMIT 1)`;
  const [served, current, [last]] = await db.batch<{ models: string; model: string; at: number; text: string }>([
    sql`SELECT models, at FROM served_models ORDER BY id DESC LIMIT ${LISTED}`,
    sql`SELECT value AS model, (SELECT at FROM served_models WHERE id > coalesce(${lastWithout}, 0) ORDER BY id LIMIT 1) AS at
      FROM ${list(models)}`,
    sql`SELECT text FROM ${stateOf("retraining")}`,
  ]);
  return {
    served: served.map(({ models, at }) => ({ models: models.split(" "), from: iso(at) })),
    since: Object.fromEntries(current.flatMap(({ model, at }) => (at ? [[model, iso(at)]] : []))),
    retraining: last && JSON.parse(last.text),
  };
}
