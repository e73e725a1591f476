import type { ErasedCounts, ErasureOrder, ErasureQuery, Identity } from "../records.ts";
import { takeBackLessons } from "./lessons.ts";
import { idsWith, indexLog } from "./log-index.ts";
import { selectAll, statement, transaction } from "./queries.ts";

/** Every stored copy of a post whose subjects include ?1 or ?2. */
const HAS_SUBJECT = "(instr(subjects, ?1) OR instr(subjects, ?2))";
const COPIES = `SELECT post_key, unsigned_key, subjects, post ->> 'blog' AS blog FROM decisions
    WHERE id IN (SELECT found FROM (${idsWith("?1")}) UNION SELECT found FROM (${idsWith("?2")}))
  UNION ALL SELECT post_key, unsigned_key, subjects, post ->> 'blog' FROM labels WHERE ${HAS_SUBJECT}
  UNION ALL SELECT post_key, NULL, subjects, NULL FROM other_identities WHERE ${HAS_SUBJECT}`;

export async function identitiesWith(db: D1Database, [hash, other]: string[]): Promise<Identity[]> {
  await indexLog(db);
  const rows = await selectAll<Identity>(
    db,
    `SELECT subjects, max(blog) AS blog FROM (${COPIES}) GROUP BY 1`,
    hash,
    other,
  );
  return rows.map(({ subjects, blog }) => ({ subjects, blog: blog ?? undefined }));
}

const NOTE_POSTS = `WITH theirs AS MATERIALIZED (
    SELECT post_key, max(unsigned_key) AS unsigned_key FROM (${COPIES}) GROUP BY 1
    HAVING min(?4 IS NULL OR subjects IN (SELECT value FROM json_each(?4)))
  ) INSERT OR REPLACE INTO erased_posts
  SELECT post_key, ?3 FROM theirs UNION SELECT unsigned_key, ?3 FROM theirs WHERE ?5 AND unsigned_key IS NOT NULL`;
const IS_ERASED = "post_key IN (SELECT post_key FROM erased_posts WHERE subject = ?1)";

export async function erasePosts(db: D1Database, order: ErasureOrder): Promise<ErasedCounts> {
  const { hashes, identities, withUnsigned, keys, at } = order;
  await indexLog(db);
  const results = await transaction<{ comment: string | null }>(db, [
    statement(db, NOTE_POSTS, hashes[0], hashes[1], keys[0], JSON.stringify(identities), Number(withUnsigned)),
    ...keys.map((key) => statement(db, "INSERT OR REPLACE INTO erasures VALUES (?, ?)", key, at)),
    ...takeBackLessons(db, IS_ERASED, keys[0]),
    statement(db, `DELETE FROM other_identities WHERE ${IS_ERASED}`, keys[0]),
    // The labels go first, or the log would hand its identities on to them.
    ...["labels", "decisions"].map((table) =>
      statement(
        db,
        `DELETE FROM ${table} WHERE ${IS_ERASED} RETURNING iif(writer LIKE 'blog:%', NULL, post_key) AS comment`,
        keys[0],
      ),
    ),
  ]);
  // The index still has their hashes.
  await indexLog(db);
  const [labels, decisions] = results.slice(-2).map((result) => result.results);
  const comments = new Set([...labels, ...decisions].flatMap(({ comment }) => comment ?? [])).size;
  return { decisions: decisions.length, labels: labels.length, comments };
}

/** SQL for whether an erasure since the time `since` has one of the hashes in the text `keys`. */
export const erasedSince = (since: string, keys: string): string =>
  `EXISTS (SELECT 1 FROM erasures WHERE at > ${since} AND instr(${keys}, subject))`;

export async function wasErased(db: D1Database, { postKey, keys, since }: ErasureQuery): Promise<boolean> {
  const [{ erased }] = await selectAll<{ erased: number }>(
    db,
    `SELECT EXISTS (SELECT 1 FROM erased_posts WHERE post_key = ?)
       OR EXISTS (SELECT 1 FROM erasures WHERE subject IN (SELECT value FROM json_each(?)) AND +at >= ?) AS erased`,
    postKey,
    JSON.stringify(keys),
    since,
  );
  return Boolean(erased);
}
