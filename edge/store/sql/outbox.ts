// Taking webhooks out of the outbox. parts/label-changes.ts puts them in.
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { OutboxEvent, Unsent } from "../records.ts";
import { fromRow, iso, list } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

/**
 * Makes events that are due the caller's until the time `until`, new ones first. An event waits for each earlier one about
 * the same decision or the whole post, so whoever sends them, they keep their order.
 */
export async function claimEvents(db: Driver, url: string, most: number, until: number): Promise<OutboxEvent[]> {
  const now = Date.now();
  const rows = await db.query<object>(sql`UPDATE outbox SET due = ${until} WHERE place IN (
      SELECT place FROM outbox AS later
      WHERE due <= ${now} AND NOT EXISTS (SELECT 1 FROM ${stateOf("webhooks paused")} AND text = ${url} AND number > ${now})
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE post_key IS later.post_key AND place < later.place AND coalesce(decision = later.decision, 1))
      ORDER BY due, place LIMIT ${most}
    ) RETURNING place, event, tries, at, body`);
  return rows
    .map((row) => fromRow<OutboxEvent & { place: number; at: number }>(row, ["body"]))
    .sort((a, b) => a.place - b.place)
    .map(({ event, tries, at, body }) => ({ event, tries, body: { ...body, timestamp: iso(at) } }));
}

/** Deletes the events that the host has taken, and gives the others back. With `pause`, nothing goes to its address until then. */
export async function returnEvents(
  db: Driver,
  taken: string[],
  unsent: Unsent[],
  pause?: { url: string; until: number },
): Promise<void> {
  await db.batch([
    sql`DELETE FROM outbox WHERE event IN ${list(taken)}`,
    sql`UPDATE outbox SET due = value ->> 'due', tries = value ->> 'tries', problem = coalesce(value ->> 'problem', problem)
      FROM json_each(${JSON.stringify(unsent)}) WHERE event = value ->> 'event'`,
    ...(pause ? [setState("webhooks paused", pause.until, pause.url)] : []),
  ]);
}
