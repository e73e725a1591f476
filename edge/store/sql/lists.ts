// The lists of posts. A page takes its candidates from an index, and then reads those rows for what an index cannot tell.
import type { Sql } from "sql-template-tag";
import sql, { join, raw } from "sql-template-tag";
import { HOUR } from "../../../shared/base/time.ts";
import { isUnconfirmed } from "../../../shared/post/history.ts";
import { isOneWriter, kindOfWriterHash } from "../../../shared/post/writer.ts";
import { BITS, FIRST_CODE } from "../../../shared/text/grams.ts";
import { MIN_SAME } from "../../../shared/text/likeness.ts";
import { DECISION_ID, idAt, timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { PostSearch, QueueItem, QueuePage } from "../reports.ts";
import { TYPED_FIELDS } from "../reports.ts";
import { IN_FORCE } from "./parts/label-state.ts";
import { BRIEF_POST, fromRow, iso, list, PAGE_CHARACTERS, pageOf } from "./parts/rows.ts";
import type { HistoryColumns } from "./parts/shown-labels.ts";
import { HISTORY, historyOf, SHOWN_LABEL, shownLabel } from "./parts/shown-labels.ts";

/** The most posts whose text or labels one request reads. */
const MAX_READ = 4000;

/** About the most whose terms one request looks through. The database does nothing else meanwhile. */
const MAX_SCANNED = 50_000;

const LOGGED = sql`(SELECT *, id AS decision, NULL AS at FROM decisions)`;
/** Labels, as rows of the log. */
const labelled = (
  which: Sql,
): Sql => sql`(SELECT *, printf('%012d', seq) AS id, NULL AS arm, NULL AS picked, NULL AS scores,
  NULL AS reasons, NULL AS likeness, NULL AS grams, NULL AS promotes FROM labels WHERE ${which})`;

const select = (brief: boolean, rows: Sql): Sql =>
  sql`SELECT id, decision, post_key AS key, at, verdict, arm, picked, scores, likeness, promotes, host_id AS hostId, writer,
    (SELECT ${SHOWN_LABEL} FROM labels WHERE seq = (SELECT label_seq FROM lessons WHERE subject = copy.writer)) AS writerLabel,
    ${brief ? sql`${BRIEF_POST} AS post` : sql`post, reasons`}, ${HISTORY} FROM ${rows} AS copy`;

type PostRow = Omit<QueueItem, "at" | "writer" | "history" | "writerLabel"> &
  HistoryColumns & { id: string; at?: number; writer: string; before?: number; writerLabel?: object };

function itemOf(row: object): QueueItem {
  const {
    id,
    at,
    writer,
    before: _,
    standing: seq,
    ...fields
  } = fromRow<PostRow>(row, ["scores", "post", "reasons", "hostId", "promotes", "writerLabel"]);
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
    unconfirmed: (standing && isUnconfirmed(standing)) || undefined,
    writerLabel: fields.writerLabel && shownLabel(fields.writerLabel),
    history,
  };
}

const allOf = (conditions: (Sql | "" | undefined)[]): Sql => join([sql`1`, ...conditions.filter(Boolean)], " AND ");

const hasAnyTerm = (terms: string[]): Sql =>
  join(
    // A sender's hashes have no mark before them.
    terms.map((term) => (/^\w/.test(term) ? sql`instr(sender, ${term})` : sql`instr(coalesce(terms, ''), ${term})`)),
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

const MAX_GRAMS = 24;

/** A row with no filter may hold anything. */
function mayHold(grams: number[]): Sql {
  const step = Math.ceil(grams.length / MAX_GRAMS);
  const tests = grams
    .filter((_, i) => i % step === 0)
    .map(
      (hash) =>
        `(unicode(substr(grams, ${Math.floor(hash / BITS)} % length(grams) + 1, 1)) - ${FIRST_CODE}) & ${1 << (hash % BITS)}`,
    );
  return raw(`coalesce(${["1", ...tests].join(" AND ")}, 1)`);
}

/** SQLite folds only ASCII, so the text is also looked for as it was typed. */
function hasTyped(text: string): Sql {
  const searched = raw(TYPED_FIELDS.map((name) => `coalesce(post ->> '${name}', '')`).join(" || char(10) || "));
  const lowered = sql`instr(lower(${searched}), ${text.toLowerCase()})`;
  return /^[ -~]*$/.test(text) ? lowered : sql`(${lowered} OR instr(${searched}, ${text}))`;
}

function isNearCopy(likeness: string): Sql {
  const same = Array.from(likeness, (one, i) => `(unicode(substr(likeness, ${i + 1}, 1)) = ${one.charCodeAt(0)})`);
  return raw(`${same.join(" + ")} >= ${MIN_SAME}`);
}

/** The start of the hour at which the log, read back from a time, has that many posts. */
async function endOfScan(db: Driver, before: number): Promise<string | undefined> {
  const [row] = await db.query<{ hour: number }>(sql`SELECT hour FROM (
      SELECT hour, sum(logged) OVER (ORDER BY hour DESC) AS posts FROM hourly_counts WHERE hour < ${before / HOUR}
    ) WHERE posts >= ${MAX_SCANNED} LIMIT 1`);
  return row && idAt(row.hour * HOUR);
}

export async function findPosts(db: Driver, search: PostSearch): Promise<QueuePage> {
  const { view, after, limit, brief, writer, verdict, terms, withoutTerms, grams, orTyped, like, label } = search;
  const { since, until, characters = PAGE_CHARACTERS } = search;
  const { rows: source, isListed, fromOldest } = sourceOf(search);
  const order = fromOldest ? "id" : "id DESC";
  const most = grams || like || label ? MAX_READ : limit;
  const [time, timeAt] = view === "proposed" ? [sql`at`, Number] : [sql`id`, idAt];
  // An index can use one bound on each side, and a cursor lies within the one that it replaces.
  const [from, to] = [since, until].map((bound) => (bound === undefined ? undefined : timeAt(bound)));
  const isScan = terms.length > 0 && !fromOldest && !writer;
  const scanEnd = isScan ? await endOfScan(db, after ? timeOf(after) : (until ?? Number.MAX_SAFE_INTEGER)) : undefined;
  const stop = scanEnd && scanEnd > idAt(since ?? 0) ? scanEnd : undefined;
  const isCandidate = allOf([
    after ? (fromOldest ? sql`id > ${after}` : sql`id < ${after}`) : "",
    (stop ?? from) !== undefined && !(after && fromOldest) ? sql`${time} >= ${stop ?? from}` : "",
    to !== undefined && !(after && !fromOldest) ? sql`${time} < ${to}` : "",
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
      grams && sql`(${mayHold(grams)} OR ${orTyped ? hasTyped(orTyped) : 0}) AND post IS NOT NULL`,
      like && isNearCopy(like),
      label &&
        sql`coalesce((SELECT label FROM labels WHERE post_key = copy.post_key AND ${IN_FORCE}), 'none') = ${label}`,
    ],
  )} ORDER BY ${raw(order)} LIMIT ${limit}`;
  const rows = await db.query<{ post: string | null }>(brief ? found : pageOf(found, order, characters));
  const items = rows.map(itemOf);
  // Long texts end a page early.
  const isFull = items.length === limit || rows.reduce((sum, { post }) => sum + (post?.length ?? 0), 0) >= characters;
  const next = isFull ? items.at(-1)?.cursor : candidates[most - 1];
  return next || !stop ? { items, next } : { items, next: stop, skimmed: true };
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
