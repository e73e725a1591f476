// The export runs through three parts in turn: erasures, labels, and unlabelled posts if asked for.
import sql from "sql-template-tag";
import { DAY } from "../../../shared/base/time.ts";
import type { Erasure } from "../../../shared/post/erasure.ts";
import type { LabelEvent } from "../../../shared/post/history.ts";
import { teaches } from "../../../shared/post/history.ts";
import { idAt, timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { ExportPage, ExportQuery, ShownLabel } from "../reports.ts";
import { IS_ERASED } from "./parts/erased.ts";
import { iso, pageOf } from "./parts/rows.ts";
import type { HistoryColumns } from "./parts/shown-labels.ts";
import { HISTORY, historyOf } from "./parts/shown-labels.ts";

/** Splices fields into a post's JSON, which saves parsing it. */
const withFields = (post: string, fields: object): string => `${JSON.stringify(fields).slice(0, -1)},${post.slice(1)}`;

type Part = (db: Driver, query: ExportQuery) => Promise<{ key: string | number; line?: string }[]>;

const HASH_DIGITS = 16;
/** An erasure that took more goes on in the next page. */
const ERASED_POSTS_PER_LINE = 2000;

// The cursor is an erasure's hash, and then a post's key if more of its posts follow.
const erasures: Part = async (db, { after, limit }) => {
  const [from, fromPost] = [after.slice(0, HASH_DIGITS), after.slice(HASH_DIGITS)];
  const rows = sql`SELECT key, at, (SELECT json_group_array(post_key) FROM (
      SELECT post_key FROM erased_posts WHERE erasure = key AND post_key > iif(key = ${from}, ${fromPost}, '')
      ORDER BY post_key LIMIT ${ERASED_POSTS_PER_LINE}
    )) AS post FROM erasures WHERE key >= ${from} AND (key > ${from} OR ${fromPost} != '') ORDER BY key LIMIT ${limit}`;
  const lines = [];
  for (const { key, at, post } of await db.query<{ key: string; at: number; post: string }>(pageOf(rows, "key"))) {
    const posts: string[] = JSON.parse(post);
    const erasure: Erasure = { erased: key, at: iso(at), posts: posts.length > 0 ? posts : undefined };
    const goesOn = posts.length === ERASED_POSTS_PER_LINE;
    lines.push({ key: goesOn ? key + posts.at(-1) : key, line: JSON.stringify(erasure) });
    if (goesOn) break;
  }
  return lines;
};

function eventOf({ label, source, via, at, undone }: ShownLabel): LabelEvent {
  return { label, source, at, via: via === "direct" ? undefined : via, undone };
}

// One line for each post, with the text of its latest label.
const labels: Part = async (db, { after, limit }) => {
  const rows = sql`SELECT seq, post, sender, ${HISTORY}, (SELECT group_concat(sender, ' ') FROM (
      SELECT sender FROM other_senders WHERE post_key = copy.post_key UNION ALL SELECT sender FROM labels WHERE post_key = copy.post_key
    )) AS senders FROM labels AS copy WHERE seq > ${Number(after) || 0} AND post IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = copy.post_key AND seq > copy.seq AND post IS NOT NULL)
    ORDER BY seq LIMIT ${limit}`;
  type Labelled = HistoryColumns & { seq: number } & Record<"post" | "sender" | "senders", string>;
  return (await db.query<Labelled>(pageOf(rows, "seq"))).map((row) => {
    const { history, standing } = historyOf(row);
    // Copies of one post can differ only in the author's id.
    const accounts = [...new Set(row.senders.split(" "))].filter((hash) => !row.sender.includes(hash));
    const fields = {
      ...(standing
        ? { [teaches(standing) ? "label" : "proposedLabel"]: standing.label, source: standing.source }
        : { withdrawn: true }),
      storedAt: (standing ?? history.at(-1))?.at,
      history: history.map(eventOf),
      accounts: accounts.length > 0 ? accounts : undefined,
    };
    return { key: row.seq, line: withFields(row.post, fields) };
  });
};

// Posts that give no line still count towards the page, which bounds the rows that it reads.
const unlabelled: Part = async (db, { after, limit, unlabelledDays }) => {
  if (unlabelledDays === 0) return [];
  const rows = sql`SELECT id, iif(EXISTS (SELECT 1 FROM labels WHERE post_key = copy.post_key) OR ${IS_ERASED}, NULL, post) AS post
    FROM decisions AS copy WHERE id > ${after || idAt(Date.now() - unlabelledDays * DAY)} ORDER BY id LIMIT ${limit}`;
  return (await db.query<{ id: string; post: string | null }>(pageOf(rows, "id"))).map(({ id, post }) => ({
    key: id,
    line: post ? withFields(post, { storedAt: iso(timeOf(id)) }) : undefined,
  }));
};

const PARTS = Object.entries({ e: erasures, l: labels, u: unlabelled });

export async function exportPage(db: Driver, query: ExportQuery): Promise<ExportPage> {
  const { after: cursor, limit } = query;
  const lines: string[] = [];
  for (const [letter, read] of PARTS.slice(PARTS.findIndex(([name]) => name === cursor[0]))) {
    const after = letter === cursor[0] ? cursor.slice(2) : "";
    if (lines.length === limit) return { lines, after: `${letter}:${after}` };
    const rows = await read(db, { ...query, after, limit: limit - lines.length });
    lines.push(...rows.flatMap(({ line }) => line ?? []));
    const last = rows.at(-1)?.key;
    if (last !== undefined && (await read(db, { ...query, after: String(last), limit: 1 })).length > 0)
      return { lines, after: `${letter}:${last}` };
  }
  return { lines };
}
