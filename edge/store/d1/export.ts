// The export runs through three parts in turn: erasures, labels, and unlabelled posts if asked for.

import { DAY } from "../../../shared/base/time.ts";
import type { Erasure } from "../../../shared/post/erasure.ts";
import type { LabelEvent } from "../../../shared/post/history.ts";
import { isProposal, standingLabel } from "../../../shared/post/history.ts";
import { idAt, timeOf } from "../decision-id.ts";
import type { LabelEntry } from "../records.ts";
import type { ExportPage, ExportQuery } from "../reports.ts";
import { historyOf, iso, pageOf, selectAll } from "./queries.ts";

/** Splices fields into a post's JSON, which saves parsing it. */
const withFields = (post: string, fields: object): string => `${JSON.stringify(fields).slice(0, -1)},${post.slice(1)}`;

type Part = (
  db: D1Database,
  after: string,
  limit: number,
  unlabelledDays: number,
) => Promise<{ key: string | number; line?: string }[]>;

const HASH_DIGITS = 16;
/** An erasure that took more goes on in the next page. */
const ERASED_POSTS_PER_LINE = 2000;

// The cursor is an erasure's hash, and then a post's key if more of its posts follow.
const ERASURES = pageOf(
  `SELECT subject, at, (SELECT json_group_array(post_key) FROM (
     SELECT post_key FROM erased_posts WHERE subject = erasures.subject AND post_key > iif(subject = ?1, ?2, '')
     ORDER BY post_key LIMIT ${ERASED_POSTS_PER_LINE}
   )) AS post FROM erasures WHERE subject >= ?1 AND (subject > ?1 OR ?2 != '') ORDER BY subject LIMIT ?3`,
  "subject",
);

const erasures: Part = async (db, after, limit) => {
  const from = [after.slice(0, HASH_DIGITS), after.slice(HASH_DIGITS)];
  const lines = [];
  for (const { subject, at, post } of await selectAll<{ subject: string; at: number; post: string }>(
    db,
    ERASURES,
    ...from,
    limit,
  )) {
    const posts: string[] = JSON.parse(post);
    const erasure: Erasure = { erased: subject, at: iso(at), posts: posts.length > 0 ? posts : undefined };
    const goesOn = posts.length === ERASED_POSTS_PER_LINE;
    lines.push({ key: goesOn ? subject + posts.at(-1) : subject, line: JSON.stringify(erasure) });
    if (goesOn) break;
  }
  return lines;
};

type StoredEvent = Pick<LabelEntry, "label" | "source" | "via" | "at" | "undone"> & {
  undone_at: number | null;
  subjects: string;
};

// One line for each post, with the text of its latest label.
const LABELLED = pageOf(
  `SELECT seq, post, subjects, ${historyOf("this.post_key", ["label", "source", "via", "at", "undone", "undone_at", "subjects"])} AS history,
     (SELECT group_concat(subjects, ' ') FROM other_identities WHERE post_key = this.post_key) AS others
   FROM labels AS this WHERE seq > ? AND post IS NOT NULL
     AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = this.post_key AND seq > this.seq AND post IS NOT NULL)
   ORDER BY seq LIMIT ?`,
  "seq",
);

function eventOf({ label, source, via, at, undone, undone_at }: StoredEvent): LabelEvent {
  return {
    label,
    source,
    at: iso(at),
    via: via === "direct" ? undefined : via,
    undone: undone ? iso(undone_at ?? at) : undefined,
  };
}

function stateOf(history: LabelEvent[]): object {
  const standing = standingLabel(history);
  if (!standing) return { withdrawn: true, storedAt: history.at(-1)?.at };
  return {
    [isProposal(standing) ? "proposedLabel" : "label"]: standing.label,
    source: standing.source,
    storedAt: standing.at,
  };
}

const labels: Part = async (db, after, limit) => {
  type LabelledRow = { seq: number; post: string; subjects: string; history: string; others: string | null };
  const rows = await selectAll<LabelledRow>(db, LABELLED, Number(after) || 0, limit);
  return rows.map(({ seq, post, subjects, others, ...row }) => {
    const events: StoredEvent[] = JSON.parse(row.history);
    const history = events.map(eventOf);
    // Copies of one post can differ only in the author's id.
    const hashes = new Set([others, ...events.map((event) => event.subjects)].join(" ").split(" "));
    const accounts = [...hashes].filter((hash) => !subjects.includes(hash));
    return {
      key: seq,
      line: withFields(post, { ...stateOf(history), history, accounts: accounts.length > 0 ? accounts : undefined }),
    };
  });
};

const unlabelled: Part = async (db, after, limit, days) => {
  if (days === 0) return [];
  // Posts that give no line still count towards the page, which bounds the rows that it reads.
  const sql = `SELECT id, iif(EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key)
      OR EXISTS (SELECT 1 FROM erased_posts WHERE post_key = decisions.post_key), NULL, post) AS post
    FROM decisions WHERE id > ? ORDER BY id LIMIT ?`;
  const rows = await selectAll<{ id: string; post: string | null }>(
    db,
    pageOf(sql, "id"),
    after || idAt(Date.now() - days * DAY),
    limit,
  );
  return rows.map(({ id, post }) => ({
    key: id,
    line: post ? withFields(post, { storedAt: iso(timeOf(id)) }) : undefined,
  }));
};

const PARTS = Object.entries({ e: erasures, l: labels, u: unlabelled });

export async function exportPage(
  db: D1Database,
  { after: cursor, limit, unlabelledDays }: ExportQuery,
): Promise<ExportPage> {
  const lines: string[] = [];
  for (const [letter, read] of PARTS.slice(PARTS.findIndex(([name]) => name === cursor[0]))) {
    const from = letter === cursor[0] ? cursor.slice(2) : "";
    if (lines.length === limit) return { lines, after: `${letter}:${from}` };
    const rows = await read(db, from, limit - lines.length, unlabelledDays);
    lines.push(...rows.flatMap(({ line }) => line ?? []));
    const last = rows.at(-1)?.key;
    if (last !== undefined && (await read(db, String(last), 1, unlabelledDays)).length > 0)
      return { lines, after: `${letter}:${last}` };
  }
  return { lines };
}
