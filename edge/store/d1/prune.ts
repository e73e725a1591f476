import { idAt } from "../decision-id.ts";
import { settleLabels } from "./labels.ts";
import { pruneLessons } from "./lessons.ts";
import { statement } from "./queries.ts";

/** Small enough for one statement to finish in D1's time. */
const CHUNK = 20_000;
const MAX_CHUNKS = 45;

export async function prune(db: D1Database, { before, bytes }: { before: number; bytes: number }): Promise<void> {
  await db.batch([settleLabels(db), pruneLessons(db)]);
  const newestTooMany = await statement(
    db,
    "SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS kept FROM decisions) WHERE kept > ? LIMIT 1",
    bytes,
  ).first<string>("id");
  const through = [idAt(before), newestTooMany ?? ""].sort()[1];
  const remove = statement(
    db,
    `DELETE FROM decisions WHERE id IN (SELECT id FROM decisions WHERE id <= ? LIMIT ${CHUNK})`,
    through,
  );
  for (let chunk = 0; chunk < MAX_CHUNKS; chunk++) if ((await remove.run()).meta.changes < CHUNK) return;
}
