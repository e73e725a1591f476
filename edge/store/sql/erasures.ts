import type { Sql } from "sql-template-tag";
import sql, { join, raw } from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { ErasedCounts, ErasureOrder, Sender, StoredPost } from "../records.ts";
import type { ErasurePreview } from "../reports.ts";
import { deleteDecisions } from "./parts/counts.ts";
import { HAS_ACCOUNT, IS_ERASED, TAKES_COPY } from "./parts/erased.ts";
import { afterLabelsChange } from "./parts/label-state.ts";
import { BRIEF_POST, fromRow, list } from "./parts/rows.ts";
import { stateOf } from "./parts/state.ts";

/** Every stored copy of a post that `which` picks by its sender, with when it came, in a form that sorts like a decision's id. */
const copies = (which: Sql): Sql => sql`SELECT post_key, unsigned_key, writer, sender, blog, id AS came FROM decisions
    WHERE id IN (SELECT id FROM decisions INDEXED BY decisions_searched WHERE ${which})
  UNION ALL SELECT post_key, unsigned_key, writer, sender, blog, printf('%012x', at) FROM labels WHERE ${which}
  UNION ALL SELECT post_key, NULL, writer, sender, NULL, (SELECT printf('%012x', min(at)) FROM labels WHERE post_key = other_senders.post_key)
    FROM other_senders WHERE ${which}`;

/** A sender has up to three hashes of 16 digits. */
const hasAny = (hashes: string[]): Sql =>
  join(
    [1, 18, 35].map((start) => sql`substr(sender, ${start}, 16) IN ${list(hashes)}`),
    " OR ",
  );

/** Each different one that has any of these hashes, or without them, each of all. */
export async function sendersWith(db: Driver, hashes?: string[]): Promise<Sender[]> {
  const rows = await db.query<object>(sql`SELECT sender, max(blog) AS blog, max(${HAS_ACCOUNT}) AS hasAccount
    FROM (${copies(hashes ? hasAny(hashes) : sql`sender IS NOT NULL`)}) GROUP BY 1`);
  return rows.map((row) => fromRow(row, ["blog"]));
}

/** The posts that the orders name, as rows for `erased_posts`. A name does not reach a post that an account has sent too. */
function named(orders: ErasureOrder[]): Sql {
  const wanted = orders.map(({ key, before, visitor }) => ({ key, before, visitor }));
  const hashes = orders.map(({ key, visitor }) => visitor?.slice(-key.length) ?? key);
  const sentByAccount = ["decisions", "labels", "other_senders"].map(
    (table) => `EXISTS (SELECT 1 FROM ${table} WHERE post_key = copy.post_key AND ${HAS_ACCOUNT.sql})`,
  );
  return sql`WITH found AS MATERIALIZED (
      SELECT DISTINCT value ->> 'key' AS erasure, post_key, unsigned_key FROM (${copies(hasAny(hashes))}) AS copy CROSS JOIN json_each(${JSON.stringify(wanted)})
      WHERE came < value ->> 'before' AND iif(value ->> 'visitor' IS NULL, instr(sender, value ->> 'key'),
        sender = value ->> 'visitor' AND NOT (${raw(sentByAccount.join(" OR "))}))
    ) SELECT erasure, post_key FROM found UNION SELECT erasure, unsigned_key FROM found WHERE unsigned_key IS NOT NULL`;
}

/** The rows of a table that the posts listed in `noted` take with them. */
const takenFrom = (table: string, columns: string, noted: Sql): Sql =>
  sql`SELECT DISTINCT ${raw(columns)} FROM ${noted} AS noted CROSS JOIN ${raw(table)} USING (post_key) WHERE ${TAKES_COPY}`;

const counts = (noted: Sql): Sql => sql`total(kind = 'decision') AS decisions, total(kind = 'label') AS labels,
    count(DISTINCT iif(writer GLOB 'blog:*', NULL, post_key)) AS comments
  FROM (${takenFrom("decisions", "'decision' AS kind, id, post_key, writer", noted)}
    UNION ALL ${takenFrom("labels", "'label', seq, post_key, writer", noted)})`;

const PREVIEWED = 20;

/** What `erase` would take. */
export async function previewErasure(db: Driver, orders: ErasureOrder[]): Promise<ErasurePreview> {
  const noted = sql`named`;
  const [row] = await db.query<object>(sql`WITH named AS MATERIALIZED (${named(orders)})
    SELECT (SELECT json_group_array(json(post)) FROM (SELECT ${BRIEF_POST} AS post FROM (
      SELECT post_key, post FROM decisions WHERE id IN (${takenFrom("decisions", "id", noted)} ORDER BY id DESC LIMIT ${PREVIEWED})
      UNION ALL SELECT post_key, post FROM labels WHERE seq IN (${takenFrom("labels", "seq", noted)} ORDER BY seq DESC LIMIT ${PREVIEWED})
    ) WHERE post IS NOT NULL GROUP BY post_key LIMIT ${PREVIEWED})) AS posts, ${counts(noted)}`);
  return fromRow(row, ["posts"]);
}

/** Deletes the posts with their labels and lessons, and records that for the export. No label keeps their text again. */
export async function erase(db: Driver, orders: ErasureOrder[]): Promise<ErasedCounts> {
  const given = sql`json_each(${JSON.stringify(orders)}) AS given`;
  const noted = sql`(SELECT * FROM erased_posts WHERE erasure IN ${list(orders.map(({ key }) => key))})`;
  const labels = sql`seq IN (${takenFrom("labels", "seq", noted)})`;
  const [, , [erased]] = await db.batch<ErasedCounts>([
    sql`INSERT INTO erasures SELECT value ->> 'key', value ->> 'at' FROM ${given} WHERE 1 ON CONFLICT DO UPDATE SET at = max(at, excluded.at)`,
    sql`INSERT OR IGNORE INTO erased_posts SELECT * FROM (${named(orders)})
      UNION SELECT given.value ->> 'key', post.value FROM ${given}, json_each(given.value, '$.posts') AS post`,
    sql`SELECT ${counts(noted)}`,
    // A record goes whole with any of its posts. It may outlast them all, and is then known by its latest sender.
    sql`DELETE FROM writers WHERE writer IN (${takenFrom("decisions", "writer", noted)})
      OR ((${hasAny(orders.map(({ key }) => key))}) AND EXISTS (
        SELECT 1 FROM ${given} WHERE instr(sender, value ->> 'key') AND printf('%012x', since) < value ->> 'before'))`,
    sql`UPDATE labels SET undone = 1, stands = 0 WHERE ${labels}`,
    ...afterLabelsChange(sql`SELECT post_key FROM ${noted}`),
    sql`DELETE FROM labels WHERE ${labels}`,
    sql`DELETE FROM other_senders WHERE (post_key, sender) IN (${takenFrom("other_senders", "post_key, sender", noted)})`,
    ...deleteDecisions(sql`id IN (${takenFrom("decisions", "id", noted)})`),
    sql`DELETE FROM live_sums WHERE name = 'relearnt' AND (SELECT number FROM ${stateOf("relearning")}) = 0`,
    // The host must still hear of a label, and needs only ids to act on it.
    sql`UPDATE outbox SET body = json_remove(body, '$.url') WHERE post_key IN (SELECT post_key FROM ${noted})`,
  ]);
  return erased;
}

/** Whether an erasure took the post, or would have if it had been stored by the time `since`. */
export async function wasErased(db: Driver, post: StoredPost, since: number): Promise<boolean> {
  const [{ erased }] = await db.query<{ erased: number }>(sql`SELECT ${IS_ERASED}
      OR EXISTS (SELECT 1 FROM erasures WHERE key IN ${list(post.erasureKeys ?? [])} AND +at >= ${since}) AS erased
    FROM (SELECT ${post.postKey} AS post_key, ${post.writer} AS writer, ${post.sender} AS sender) AS copy`);
  return Boolean(erased);
}

export async function wipeDeleted(db: Driver): Promise<void> {
  await db.wipeDeleted?.();
}
