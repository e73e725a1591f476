// Labels, as people are shown them.
import { standingLabel } from "../../../shared/post/history.ts";
import type { ActionPage, ShownAction, ShownLabel } from "../reports.ts";
import { fromRow, historyOf, iso, selectAll, WRITER } from "./queries.ts";

const COLUMNS = [
  "seq",
  "action",
  "at",
  "label",
  "source",
  "via",
  "moderator",
  "whole",
  "undone",
  "undone_at",
  "undone_by",
];

export type LabelRow = Pick<ShownLabel, "seq" | "action" | "label" | "source" | "via"> &
  Record<"at" | "whole" | "undone", number> & {
    moderator?: string | null;
    undone_at?: number | null;
    undone_by?: string | null;
  };

export const shownHistoryOf = (postKey: string): string => historyOf(postKey, COLUMNS);

export function shownLabel({
  seq,
  action,
  at,
  label,
  source,
  via,
  moderator,
  whole,
  undone,
  undone_at,
  undone_by,
}: LabelRow): ShownLabel {
  return {
    ...{ seq, action, at: iso(at), label, source, via },
    by: moderator ?? undefined,
    whole: Boolean(whole) || undefined,
    undone: undone ? iso(undone_at ?? at) : undefined,
    undoneBy: undone_by ?? undefined,
  };
}

export const shownHistory = (json: string): ShownLabel[] => (JSON.parse(json) as LabelRow[]).map(shownLabel);

/** Enough of a post for a row in a list. */
export const BRIEF_POST = `json_replace(post, '$.content', substr(post ->> 'content', 1, 400), '$.title', substr(post ->> 'title', 1, 200))`;

const LABELS_PER_PAGE = 100;

export async function readActions(
  db: D1Database,
  before: number | undefined,
  writer: string | undefined,
): Promise<ActionPage> {
  const page = `SELECT seq, action FROM labels WHERE ${writer ? `${WRITER} = ?2` : "?2 IS NULL"} AND seq < ?1 ORDER BY seq DESC LIMIT ${LABELS_PER_PAGE}`;
  const rows = await selectAll<object>(
    db,
    `WITH page AS MATERIALIZED (${page})
     SELECT ${COLUMNS.join(", ")}, post_key AS key, decision, ${BRIEF_POST} AS post,
       iif(?2 IS NULL, (SELECT count(*) FROM labels WHERE action = this.action), 1) AS posts,
       (SELECT iif(count(*) = ${LABELS_PER_PAGE}, min(seq), NULL) FROM page) AS next
     FROM labels AS this WHERE seq IN (SELECT min(seq) FROM page GROUP BY iif(?2 IS NULL, action, seq)) ORDER BY seq DESC`,
    before ?? Number.MAX_SAFE_INTEGER,
    writer,
  );
  const found = rows.map((row) =>
    fromRow<LabelRow & Pick<ShownAction, "key" | "decision" | "post" | "posts"> & { next?: number }>(row, ["post"]),
  );
  const actions = found.map((row) => ({
    ...shownLabel(row),
    posts: row.posts,
    key: row.key,
    decision: row.decision,
    post: row.post,
  }));
  return { actions, next: found[0]?.next };
}

export async function standingAfter(db: D1Database, action: string): Promise<ShownLabel[]> {
  const sql = `SELECT ${shownHistoryOf("this.post_key")} AS history FROM labels AS this WHERE action = ? LIMIT ${LABELS_PER_PAGE}`;
  return (await selectAll<{ history: string }>(db, sql, action)).flatMap(
    ({ history }) => standingLabel(shownHistory(history)) ?? [],
  );
}
