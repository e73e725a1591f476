import type { Config } from "../../shared/config.ts";
import { idAt } from "./decisions.ts";
import { settleLabels } from "./labels.ts";

const THEIR_POSTS =
  "SELECT post_key FROM decisions WHERE instr(subjects, ?1) UNION SELECT post_key FROM labels WHERE instr(subjects, ?1)";

/** Deletes everything stored about a blog or an author, and records that for the export. `subject` is its hash. */
export async function erase(db: D1Database, subject: string): Promise<{ decisions: number; labels: number }> {
  const [, , decisions, labels] = await db.batch([
    settleLabels(db),
    // One post may have been sent both with and without its author's id, so all that share its key go.
    db.prepare(`UPDATE labels SET subjects = ?1 WHERE post_key IN (${THEIR_POSTS})`).bind(subject),
    db.prepare(`DELETE FROM decisions WHERE post_key IN (${THEIR_POSTS})`).bind(subject),
    db.prepare("DELETE FROM labels WHERE subjects = ?").bind(subject),
    db.prepare("INSERT OR REPLACE INTO erasures VALUES (?, ?)").bind(subject, Date.now()),
  ]);
  return { decisions: decisions.meta.changes, labels: labels.meta.changes };
}

/** Small enough for one statement to finish in D1's time. */
const CHUNK = 20_000;
const MAX_CHUNKS = 45;

/** Deletes the oldest decisions until the rest are within the age and the size. Labels are never pruned. */
export async function prune(db: D1Database, { retentionDays, maxLogMegabytes }: Config, now: number): Promise<void> {
  await settleLabels(db).run();
  const newestTooMany = await db
    .prepare(
      "SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS kept FROM decisions) WHERE kept > ? LIMIT 1",
    )
    .bind(maxLogMegabytes * 1e6)
    .first<string>("id");
  const through = [idAt(now - retentionDays * 86_400_000), newestTooMany ?? ""].sort()[1];
  const remove = db
    .prepare(`DELETE FROM decisions WHERE id IN (SELECT id FROM decisions WHERE id <= ? LIMIT ${CHUNK})`)
    .bind(through);
  for (let chunk = 0; chunk < MAX_CHUNKS; chunk++) if ((await remove.run()).meta.changes < CHUNK) return;
}
