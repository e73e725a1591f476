// Making room. moderation/prune.ts says how much, and in which order.
import sql from "sql-template-tag";
import { DAY, HOUR } from "../../../shared/base/time.ts";
import { AFTER_ALL_IDS, idAt } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { LogSizes, PostSize } from "../records.ts";
import { countHourly, DISK_BYTES, deleteDecisions } from "./parts/counts.ts";
import { deleteLessons } from "./parts/label-state.ts";
import { iso, list } from "./parts/rows.ts";
import { setState, stateOf } from "./parts/state.ts";

/** Of a decision: it is held, and nobody has labelled it. Such a post is never pruned. */
const IS_KEPT = sql`(waits_in IS 'held' AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key AND stands))`;
const KEPT = sql`decisions INDEXED BY decisions_waiting WHERE waits_in IS NOT NULL AND ${IS_KEPT}`;

export async function logSizes(db: Driver): Promise<LogSizes> {
  const [sizes] = await db.query<
    Omit<LogSizes, "database">
  >(sql`SELECT total(bytes) AS log, total(bytes * (verdict = 'spam')) AS blocked,
      coalesce(min(hour) FILTER (WHERE verdict = 'spam' AND logged), 0) * ${HOUR} AS firstBlockedAt,
      (SELECT total(${DISK_BYTES}) FROM ${KEPT}) AS held FROM hourly_counts`);
  return { ...sizes, database: db.bytes };
}

/** Of those that may be pruned: any, those from before a time, or those that were blocked from a time on. */
export function oldestPosts(
  db: Driver,
  { before, blockedFrom }: { before?: number; blockedFrom?: number },
  limit: number,
): Promise<PostSize[]> {
  return db.query(sql`SELECT id, ${DISK_BYTES} AS bytes FROM decisions WHERE id < ${before === undefined ? AFTER_ALL_IDS : idAt(before)}
    AND ${blockedFrom === undefined ? 1 : sql`id >= ${idAt(blockedFrom)} AND verdict = 'spam'`} AND NOT ${IS_KEPT} ORDER BY id LIMIT ${limit}`);
}

export async function prunePosts(db: Driver, ids: string[]): Promise<void> {
  const which = sql`id IN ${list(ids)}`;
  await db.batch([
    sql`INSERT OR IGNORE INTO other_senders SELECT post_key, sender, writer FROM decisions
      WHERE ${which} AND (SELECT min(sender != decisions.sender) FROM labels WHERE post_key = decisions.post_key)`,
    ...deleteDecisions(which),
  ]);
}

export function longestHeldPosts(db: Driver, limit: number): Promise<PostSize[]> {
  return db.query(
    sql`SELECT id, octet_length(post) AS bytes FROM ${KEPT} AND post IS NOT NULL ORDER BY 2 DESC LIMIT ${limit}`,
  );
}

export async function dropTexts(db: Driver, ids: string[]): Promise<void> {
  const which = sql`id IN ${list(ids)}`;
  await db.batch([
    countHourly(which, { logged: -1 }),
    sql`UPDATE decisions SET post = NULL, grams = NULL WHERE ${which}`,
    countHourly(which, { logged: 1 }),
  ]);
}

export async function lastPruned(db: Driver): Promise<number> {
  return (await db.query<{ number: number }>(sql`SELECT number FROM ${stateOf("pruned")}`))[0]?.number ?? 0;
}

/** Every isolate holds a mark or two for each. */
const MAX_POST_LESSONS = 100_000;

/** Deletes what else has grown old. An expired rule stays listed for a month, so that a moderator can see why a wave came back. */
export async function finishPruning(db: Driver, now: number): Promise<void> {
  await db.batch([
    ...deleteLessons(sql`id IN (SELECT id FROM lessons WHERE id <= (SELECT max(id) FROM lessons) - ${MAX_POST_LESSONS}
      AND NOT instr(subject, ':') ORDER BY id LIMIT 2000)`),
    sql`DELETE FROM rules WHERE details ->> 'expires' < ${iso(now - 30 * DAY)}`,
    sql`DELETE FROM hourly_counts WHERE hour < ${(now - 31 * DAY) / HOUR} AND NOT logged`,
    sql`DELETE FROM arm_counts WHERE last_id < ${idAt(now - 400 * DAY)}`,
    setState("pruned", now),
  ]);
}
