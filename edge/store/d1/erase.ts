import type { ErasedCounts } from "../records.ts";
import { settleLabels } from "./labels.ts";
import { takeBackLessons } from "./lessons.ts";
import { statement } from "./queries.ts";

const THEIR_POSTS =
  "SELECT post_key FROM decisions WHERE instr(subjects, ?1) UNION SELECT post_key FROM labels WHERE instr(subjects, ?1)";

export async function eraseSubject(db: D1Database, subject: string, at: number): Promise<ErasedCounts> {
  const results = await db.batch([
    settleLabels(db),
    // One post may have been sent both with and without its author's id, so all that share its key go.
    statement(db, `UPDATE labels SET subjects = ?1 WHERE post_key IN (${THEIR_POSTS})`, subject),
    ...takeBackLessons(db, "subjects = ?1", subject),
    statement(db, `DELETE FROM decisions WHERE post_key IN (${THEIR_POSTS})`, subject),
    statement(db, "DELETE FROM labels WHERE subjects = ?", subject),
    statement(db, "INSERT OR REPLACE INTO erasures VALUES (?, ?)", subject, at),
  ]);
  const [decisions, labels] = results.slice(-3);
  return { decisions: decisions.meta.changes, labels: labels.meta.changes };
}
