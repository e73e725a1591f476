// The lists of posts. A page takes its candidates from an index, and then reads those rows for what an index cannot tell.
import type { Sql } from "sql-template-tag";
import sql, { join, raw } from "sql-template-tag";
import { isOneWriter, kindOfWriterHash } from "../../../shared/post/writer.ts";
import { AFTER_ALL_IDS, DECISION_ID, timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { PostSearch, QueueItem, QueuePage } from "../reports.ts";
import { BRIEF_POST, fromRow, iso, list, PAGE_CHARACTERS, pageOf } from "./parts/rows.ts";
import type { HistoryColumns } from "./parts/shown-labels.ts";
import { HISTORY, historyOf } from "./parts/shown-labels.ts";

/** The most posts whose text or labels one request reads. */
const MAX_READ = 4000;

const LOGGED = sql`(SELECT *, id AS decision, NULL AS at FROM decisions)`;
/** Labels, as rows of the log. */
const labelled = (
  which: Sql,
): Sql => sql`(SELECT *, printf('%012d', seq) AS id, NULL AS arm, NULL AS picked, NULL AS scores,
  NULL AS reasons, NULL AS likeness FROM labels WHERE ${which})`;

const select = (brief: boolean, rows: Sql): Sql =>
  sql`SELECT id, decision, post_key AS key, at, verdict, arm, picked, scores, likeness, host_id AS hostId, writer,
    ${brief ? sql`${BRIEF_POST} AS post` : sql`post, reasons`}, ${HISTORY} FROM ${rows} AS copy`;

type PostRow = Omit<QueueItem, "at" | "writer" | "history"> &
  HistoryColumns & { id: string; at?: number; writer: string; before?: number };

function itemOf(row: object): QueueItem {
  const {
    id,
    at,
    writer,
    before: _,
    standing: seq,
    ...fields
  } = fromRow<PostRow>(row, ["scores", "post", "reasons", "hostId"]);
  const { history, standing } = historyOf({ ...fields, standing: seq });
  const kind = isOneWriter(writer) ? kindOfWriterHash(writer) : undefined;
  return {
    ...fields,
    cursor: id,
    at: iso(at ?? timeOf(id)),
    scores: fields.scores ?? {},
    writer: kind && { kind, key: writer },
    label: standing?.label,
    source: standing?.source,
    history,
  };
}

const allOf = (conditions: (Sql | "" | undefined)[]): Sql => join([sql`1`, ...conditions.filter(Boolean)], " AND ");

const hasAnyTerm = (terms: string[]): Sql =>
  join(
    terms.map((term) => sql`instr(sender || coalesce(terms, ''), ${term})`),
    " OR ",
    "(",
    ")",
  );

/** The log runs from the newest, and a waiting list from the oldest. */
function sourceOf({ view, writer }: PostSearch): { rows: Sql; isListed?: Sql; fromOldest?: boolean } {
  if (view === "proposed") return { rows: labelled(sql`waits`), fromOldest: true };
  if (view === "all" || view === "spam" || view === "allow")
    return {
      rows: writer ? sql`decisions INDEXED BY decisions_by_writer` : sql`decisions INDEXED BY decisions_searched`,
      isListed: view === "all" ? undefined : sql`verdict = ${view}`,
    };
  const isListed = view === "queue" ? sql`waits_in IS NOT NULL` : sql`waits_in = ${view}`;
  return { rows: sql`decisions INDEXED BY decisions_waiting`, isListed, fromOldest: true };
}

/** SQLite folds only ASCII, so the text is also looked for as it was typed. */
function hasText(text: string, inAnyField = false): Sql {
  const names = ["title", "content", ...(inAnyField ? ["blog", "author", "authorId", "authorUrl", "url", "id"] : [])];
  const searched = raw(names.map((name) => `coalesce(post ->> '${name}', '')`).join(" || char(10) || "));
  const lowered = sql`instr(lower(${searched}), ${text.toLowerCase()})`;
  return /^[ -~]*$/.test(text) ? lowered : sql`(${lowered} OR instr(${searched}, ${text}))`;
}

export async function findPosts(db: Driver, search: PostSearch): Promise<QueuePage> {
  const { view, after, limit, brief, writer, verdict, terms, withoutTerms, text, label } = search;
  const { rows: source, isListed, fromOldest } = sourceOf(search);
  const order = fromOldest ? "id" : "id DESC";
  const most = text || label ? MAX_READ : limit;
  const isCandidate = allOf([
    fromOldest ? sql`id > ${after ?? ""}` : sql`id < ${after ?? AFTER_ALL_IDS}`,
    isListed,
    writer && sql`writer = ${writer}`,
    verdict && sql`verdict = ${verdict}`,
    ...terms.map(hasAnyTerm),
    withoutTerms && sql`NOT ${hasAnyTerm(withoutTerms)}`,
  ]);
  const [{ ids }] = await db.query<{ ids: string }>(
    sql`SELECT json_group_array(id) AS ids FROM (SELECT id FROM ${source} WHERE ${isCandidate} ORDER BY ${raw(order)} LIMIT ${most})`,
  );
  const candidates: string[] = JSON.parse(ids);
  const found = sql`${select(brief, view === "proposed" ? labelled(sql`seq IN ${list(candidates.map(Number))}`) : LOGGED)} WHERE ${allOf(
    [
      sql`id IN ${list(candidates)}`,
      text && hasText(text, search.inAnyField),
      label && sql`coalesce((SELECT label FROM labels WHERE post_key = copy.post_key AND stands), 'none') = ${label}`,
    ],
  )} ORDER BY ${raw(order)} LIMIT ${limit}`;
  const rows = await db.query<{ post: string | null }>(brief ? found : pageOf(found, order));
  const items = rows.map(itemOf);
  // Long texts end a page early.
  const isFull =
    items.length === limit || rows.reduce((sum, { post }) => sum + (post?.length ?? 0), 0) >= PAGE_CHARACTERS;
  return { items, next: isFull ? items.at(-1)?.cursor : candidates[most - 1] };
}

/** What a request has time to score. */
const SCORED_CHARACTERS = 30_000;

/** By decisions' ids or posts' keys. It stops short when their texts are long. */
export async function readPosts(db: Driver, references: string[]): Promise<QueueItem[]> {
  const keys = JSON.stringify(references.filter((one) => !DECISION_ID.test(one)));
  const latest = sql`seq IN (SELECT (SELECT seq FROM labels WHERE post_key = value ORDER BY post IS NULL, seq DESC LIMIT 1) FROM json_each(${keys}))`;
  const found = sql`${select(false, LOGGED)} WHERE id IN ${list(references)} UNION ALL ${select(false, labelled(latest))}`;
  return (await db.query<object>(pageOf(found, "id", SCORED_CHARACTERS))).map(itemOf);
}
