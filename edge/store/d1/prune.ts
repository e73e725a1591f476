import { idAt } from "../decision-id.ts";
import type { LogLimits } from "../store.ts";
import { pruneLessons } from "./lessons.ts";
import { DISK_BYTES, indexLog } from "./log-index.ts";
import { run, selectAll } from "./queries.ts";

import { rollUp } from "./roll-ups.ts";
import { pruneRules } from "./rules.ts";

/** Small enough for one statement to finish in D1's time. */
const CHUNK = 20_000;
const MAX_CHUNKS = 20;

interface LogStretch {
  id: string;
  bytes: number;
}

/** Of stretches of the log, the newest first: the place of the first that does not fit, and the room left for it. */
function firstTooMany(stretches: LogStretch[], room: number): { at: number; room: number } | undefined {
  let left = room;
  for (const [at, { bytes }] of stretches.entries()) {
    if (bytes > left) return { at, room: left };
    left -= bytes;
  }
  return undefined;
}

/** The newest decision that there is no room for, or "". */
async function newestTooMany(db: D1Database, roomForLog: LogLimits["roomForLog"]): Promise<string> {
  const { results: segments, meta } = await run<LogStretch>(
    db,
    "SELECT last_id AS id, disk_bytes AS bytes FROM log_segments ORDER BY last_id DESC",
  );
  const logBytes = segments.reduce((sum, { bytes }) => sum + bytes, 0);
  const segment = firstTooMany(segments, roomForLog(meta.size_after - logBytes));
  if (!segment) return "";
  const [last, previous] = [segments[segment.at].id, segments[segment.at + 1]?.id ?? ""];
  const sql = `SELECT id, ${DISK_BYTES} AS bytes FROM decisions WHERE id <= ? AND id > ? ORDER BY id DESC`;
  const posts = await selectAll<LogStretch>(db, sql, last, previous);
  const post = firstTooMany(posts, segment.room);
  return post ? posts[post.at].id : previous;
}

export async function prune(db: D1Database, { before, roomForLog }: LogLimits): Promise<void> {
  await pruneLessons(db);
  await pruneRules(db);
  await indexLog(db);
  const through = [idAt(before), await newestTooMany(db, roomForLog)].sort()[1];
  await rollUp(db, through);
  const remove = `DELETE FROM decisions WHERE id IN (SELECT id FROM decisions WHERE id <= ? LIMIT ${CHUNK})`;
  for (let chunk = 0; chunk < MAX_CHUNKS; chunk++) if ((await run(db, remove, through)).meta.changes < CHUNK) break;
  await indexLog(db);
}
