// Which models were served, and what the last retraining said.
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { ModelHistory } from "../reports.ts";
import { iso } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

const LISTED = 20;

export async function noteServing(db: Driver, model: string, at: number): Promise<void> {
  await db.query(sql`INSERT INTO served_models (model, at) SELECT ${model}, ${at}
    WHERE ${model} IS NOT (SELECT model FROM served_models ORDER BY id DESC LIMIT 1)`);
}

export async function noteRetraining(
  db: Driver,
  outcome: { replaced: boolean; text: string },
  at: number,
): Promise<void> {
  await db.query(setState("retraining", at, JSON.stringify({ ...outcome, at: iso(at) })));
}

export async function modelHistory(db: Driver): Promise<ModelHistory> {
  const [served, [last]] = await db.batch<{ model: string; at: number; text: string }>([
    sql`SELECT model, at FROM served_models ORDER BY id DESC LIMIT ${LISTED}`,
    sql`SELECT text FROM ${stateOf("retraining")}`,
  ]);
  return {
    served: served.map(({ model, at }) => ({ model, from: iso(at) })),
    retraining: last && JSON.parse(last.text),
  };
}
