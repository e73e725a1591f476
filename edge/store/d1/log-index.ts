// Finds posts in the log without reading it, through the table log_segments.
import { AFTER_ALL_IDS, DECISION_ID_LENGTH } from "../decision-id.ts";
import { run, transaction, WRITER } from "./queries.ts";

const POSTS_PER_SEGMENT = 200;
/** Small enough for one statement to finish in D1's time. */
const SEGMENTS_AT_ONCE = 1000;

const bytesOf = (columns: string): string => `length(CAST(${columns} AS BLOB))`;
/** With the record's header, and the columns that are numbers or short. */
const ROW_BYTES = `(50 + ${bytesOf("id || post_key || coalesce(unsigned_key, '') || writer || subjects || experiment || stances || scores")}
  + ${["lineup", "host_id", "reasons", "terms", "likeness"].map((column) => `coalesce(${bytesOf(column)}, 0)`).join(" + ")} + coalesce(${bytesOf("post")}, 0))`;

/**
 * What a row takes on disk, by SQLite's file format for a table with no rowid and pages of 4,096 bytes: past 1,002 bytes,
 * whole further pages hold 4,092 each, and at least 489 stay in the tree, whose pages are about 85% full.
 */
const FURTHER_PAGES = `((${ROW_BYTES} + 4091 - 1002) / 4092)`;
/** All of a row's `search-terms`. */
export const TERMS = `${WRITER} || ' ' || subjects || ' #' || coalesce(verdict, '') || coalesce(terms, '')`;
const ENTRY = `${TERMS} || '=' || id`;
export const DISK_BYTES = `(4096 * ${FURTHER_PAGES} + max(min(${ROW_BYTES}, 489), ${ROW_BYTES} - 4092 * ${FURTHER_PAGES}) / 0.85 + length(${ENTRY}))`;

const IN_SEGMENT = `id <= segment.last_id AND id > coalesce((SELECT max(last_id) FROM log_segments WHERE last_id < segment.last_id), '')`;

const DIVIDE = `WITH RECURSIVE ends(id) AS (
    SELECT coalesce((SELECT max(last_id) FROM log_segments WHERE last_id < '${AFTER_ALL_IDS}'), '')
    WHERE (SELECT stale FROM log_segments WHERE last_id = '${AFTER_ALL_IDS}')
    UNION ALL SELECT (SELECT id FROM decisions WHERE id > ends.id ORDER BY id LIMIT 1 OFFSET ${POSTS_PER_SEGMENT - 1})
    FROM ends WHERE id IS NOT NULL
  ) INSERT INTO log_segments (last_id) SELECT id FROM ends WHERE id > '' ON CONFLICT DO NOTHING`;

const SUMMARISE = `UPDATE log_segments AS segment SET stale = 0,
    (posts, blocked, allowed, disk_bytes, entries) = (
      SELECT count(*), total(verdict = 'spam'), total(verdict = 'allow'), total(bytes), group_concat(entry, ' ') FROM (
        SELECT verdict, ${DISK_BYTES} AS bytes, ${ENTRY} AS entry FROM decisions WHERE ${IN_SEGMENT} ORDER BY id DESC
      )
    )
  WHERE rowid IN (SELECT rowid FROM log_segments WHERE stale ORDER BY last_id LIMIT ${SEGMENTS_AT_ONCE})
  RETURNING entries IS NULL AS isEmpty`;

/** Brings the index up to date. It goes before anything that reads it, and reads each new post about twice. */
export async function indexLog(db: D1Database): Promise<void> {
  for (let more = true; more; ) {
    const [, { results }] = await transaction<{ isEmpty: number }>(db, [db.prepare(DIVIDE), db.prepare(SUMMARISE)]);
    if (results.some(({ isEmpty }) => isEmpty))
      await run(db, `DELETE FROM log_segments WHERE entries IS NULL AND NOT stale AND last_id < '${AFTER_ALL_IDS}'`);
    more = results.length === SEGMENTS_AT_ONCE;
  }
}

/**
 * A query for the ids of the decisions whose entries hold `term`, the newest first.
 * The arguments are SQL. Cutting the entries at each match leaves that post's id next in each piece.
 */
export function idsWith(term: string, before = `'${AFTER_ALL_IDS}'`, segments = "log_segments"): string {
  return `SELECT substr(piece.value, instr(piece.value, '=') + 1, ${DECISION_ID_LENGTH}) AS found
    FROM ${segments}, json_each('["' || replace(entries, ${term}, '","') || '"]') AS piece
    WHERE last_id <= (SELECT min(last_id) FROM log_segments WHERE last_id >= ${before}) AND instr(entries, ${term})
      AND piece.key > 0 AND instr(piece.value, '=') AND found < ${before}
    ORDER BY last_id DESC`;
}
