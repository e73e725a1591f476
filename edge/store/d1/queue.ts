// The lists of posts. A search takes a bounded run of candidates from a list or the log's index, and filters those.
import { standingLabel } from "../../../shared/post/history.ts";
import { isOneWriter, kindOfWriterHash } from "../../../shared/post/writer.ts";
import { AFTER_ALL_IDS, DECISION_ID, timeOf } from "../decision-id.ts";
import type { ListCounts, PostSearch, QueueItem, QueuePage, WaitingCounts } from "../reports.ts";
import { runsFromOldest } from "../reports.ts";
import { idsWith, indexLog, TERMS } from "./log-index.ts";
import { fromRow, iso, pageOf, selectAll, WRITER } from "./queries.ts";
import { BRIEF_POST, shownHistory, shownHistoryOf } from "./shown-labels.ts";

/** How far one request looks when a filter may reject most: through so many ids, or so many segments of the log. */
const MAX_CANDIDATES = 1000;
const MAX_SEGMENTS = 20;

const LOGGED = "(SELECT *, id AS decision, NULL AS at FROM decisions)";
/** A label as a row of the log. */
const labelled = (
  where: string,
): string => `(SELECT *, printf('%012d', seq) AS id, NULL AS arm, NULL AS picked, NULL AS scores,
  NULL AS reasons, NULL AS likeness, NULL AS terms FROM labels WHERE ${where})`;

function select(brief: boolean): string {
  return `SELECT id, decision, post_key AS key, at, verdict, arm, picked, scores, likeness, host_id AS hostId, ${WRITER} AS writer,
    ${brief ? `${BRIEF_POST} AS post` : "post, reasons"}, ${shownHistoryOf("found.post_key")} AS history`;
}

type PostRow = Omit<QueueItem, "at" | "writer" | "history"> & {
  id: string;
  at?: number;
  writer: string;
  history: string;
  before?: number;
};

function itemOf(row: object): QueueItem {
  const {
    id,
    at,
    writer,
    history: json,
    before: _,
    ...fields
  } = fromRow<PostRow>(row, ["scores", "post", "reasons", "hostId"]);
  const history = shownHistory(json);
  const standing = standingLabel(history);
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

/** Numbers the values of one statement. */
class Parameters {
  readonly values: unknown[] = [];

  add(value: unknown): string {
    return `?${this.values.push(value)}`;
  }
}

const fields = (names: string[]): string =>
  names.map((name) => `coalesce(post ->> '${name}', '')`).join(" || char(10) || ");

/** SQLite folds only ASCII, so the text is also looked for as it was typed. */
function hasText(text: string, inAnyField: boolean, parameters: Parameters): string {
  const searched = fields([
    "title",
    "content",
    ...(inAnyField ? ["blog", "author", "authorId", "authorUrl", "url", "id"] : []),
  ]);
  const lowered = `instr(lower(${searched}), ${parameters.add(text.toLowerCase())})`;
  return /^[ -~]*$/.test(text) ? lowered : `${lowered} OR instr(${searched}, ${parameters.add(text)})`;
}

function filtersOf({ terms, text, orTerms, label }: PostSearch, parameters: Parameters): string[] {
  const hasTerm = (term: string): string => `instr(${TERMS}, ${parameters.add(term)})`;
  const filters = terms.map((either) => either.map(hasTerm).join(" OR "));
  if (text)
    filters.push([hasText(text, orTerms !== undefined, parameters), ...(orTerms ?? []).map(hasTerm)].join(" OR "));
  const labels = "SELECT 1 FROM labels WHERE post_key = found.post_key AND NOT undone";
  if (label)
    filters.push(
      label === "none" ? `NOT EXISTS (${labels})` : `EXISTS (${labels} AND label = ${parameters.add(label)})`,
    );
  return filters.map((filter) => `(${filter})`);
}

/** In the list's order. */
async function candidateIds(db: D1Database, search: PostSearch, most: number): Promise<string[]> {
  const { view, after, terms } = search;
  const parameters = new Parameters();
  const from = parameters.add(after ?? (runsFromOldest(search) ? "" : AFTER_ALL_IDS));
  const sources = runsFromOldest(search)
    ? (view === "queue" ? ["held", "sample"] : [view]).map(
        (list) => `SELECT id AS found FROM waiting WHERE list = '${list}' AND id > ${from} ORDER BY id`,
      )
    : terms[0].map((term) => idsWith(parameters.add(term), from));
  const lists = sources.map(
    (source, i) => `(SELECT json_group_array(found) FROM (${source} LIMIT ${most})) AS list${i}`,
  );
  const [row] = await selectAll<Record<string, string>>(db, `SELECT ${lists.join(", ")}`, ...parameters.values);
  const ids = [...new Set(Object.values(row).flatMap((list): string[] => JSON.parse(list)))].sort();
  return (runsFromOldest(search) ? ids : ids.reverse()).slice(0, most);
}

/** The rows to filter, as SQL, and where they end if the list goes on. */
async function candidatesOf(
  db: D1Database,
  search: PostSearch,
  parameters: Parameters,
): Promise<{ rows: string; end?: string }> {
  const { view, after = AFTER_ALL_IDS, limit, terms, text, label } = search;
  if (!runsFromOldest(search)) await indexLog(db);
  if (!runsFromOldest(search) && terms.length === 0) {
    const sql = `SELECT last_id AS id FROM log_segments WHERE last_id < ? ORDER BY last_id DESC LIMIT 1 OFFSET ${MAX_SEGMENTS}`;
    const [end] = await selectAll<{ id: string }>(db, sql, after);
    return {
      rows: `${LOGGED} AS found WHERE id < ${parameters.add(after)} AND id >= ${parameters.add(end?.id ?? "")}`,
      end: end?.id,
    };
  }
  const isFiltered = Boolean(text || label) || terms.length > (runsFromOldest(search) ? 0 : 1);
  const most = isFiltered ? MAX_CANDIDATES : limit;
  const ids = await candidateIds(db, search, most);
  const list = `(SELECT ${view === "proposed" ? "CAST(value AS INTEGER)" : "value"} FROM json_each(${parameters.add(JSON.stringify(ids))}))`;
  const rows =
    view === "proposed" ? `${labelled(`seq IN ${list}`)} AS found WHERE 1` : `${LOGGED} AS found WHERE id IN ${list}`;
  return { rows, end: ids.length === most ? ids.at(-1) : undefined };
}

/** Long texts end a page early. */
const isFull = (rows: object[], bytes: number): boolean =>
  rows.reduce((sum, row) => sum + ((row as { post: string | null }).post?.length ?? 0), 0) >= bytes;
const PAGE_CHARACTERS = 1_000_000;

export async function findPosts(db: D1Database, search: PostSearch): Promise<QueuePage> {
  const { brief, limit, label } = search;
  const parameters = new Parameters();
  const { rows: candidates, end } = await candidatesOf(db, search, parameters);
  const order = runsFromOldest(search) ? "id" : "id DESC";
  const sql = `${select(brief)} FROM ${[candidates, ...filtersOf(search, parameters)].join(" AND ")} ORDER BY ${order} LIMIT ${limit}`;
  const rows = await selectAll<object>(db, brief ? sql : pageOf(sql, order, PAGE_CHARACTERS), ...parameters.values);
  const items = rows.map(itemOf);
  return {
    // The query can only tell that the post has such a label, and not that it stands.
    items: items.filter((item) => !label || (item.label ?? "none") === label),
    next: items.length === limit || isFull(rows, PAGE_CHARACTERS) ? items.at(-1)?.cursor : end,
  };
}

/** What a request has time to score. */
const SCORED_CHARACTERS = 30_000;

export async function readPosts(db: D1Database, references: string[]): Promise<QueueItem[]> {
  const [ids, keys] = [true, false].map((wanted) =>
    JSON.stringify(references.filter((one) => DECISION_ID.test(one) === wanted)),
  );
  const latest = `seq IN (SELECT (SELECT seq FROM labels WHERE post_key = value ORDER BY post IS NULL, seq DESC LIMIT 1) FROM json_each(?2))`;
  const sql = `${select(false)} FROM ${LOGGED} AS found WHERE id IN (SELECT value FROM json_each(?1))
    UNION ALL ${select(false)} FROM ${labelled(latest)} AS found`;
  return (await selectAll<object>(db, pageOf(sql, "id", SCORED_CHARACTERS), ids, keys)).map(itemOf);
}

export async function waitingCounts(db: D1Database): Promise<WaitingCounts> {
  const rows = await selectAll<{ list: string; count: number }>(db, "SELECT * FROM waiting_counts");
  return Object.fromEntries(rows.map(({ list, count }) => [list, count])) as WaitingCounts;
}

export async function listCounts(db: D1Database): Promise<ListCounts> {
  await indexLog(db);
  const sql = 'SELECT total(blocked) AS spam, total(allowed) AS allow, total(posts) AS "all" FROM log_segments';
  const [[logged], waiting] = await Promise.all([
    selectAll<Omit<ListCounts, keyof WaitingCounts>>(db, sql),
    waitingCounts(db),
  ]);
  return { ...waiting, ...logged };
}
