// Actions on many posts, each in a fixed number of statements, and the list of actions.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { Action, GivenLabel, OneBlog } from "../records.ts";
import type { ActionPage, ActionSearch, LabelTarget, ShownAction, ShownLabel } from "../reports.ts";
import { mayBeFrom } from "./parts/erased.ts";
import { afterLabelling, COPIED, insertLabel, tellHost } from "./parts/label-changes.ts";
import { BRIEF_POST, byOwner, fromRow, lastOf, list } from "./parts/rows.ts";
import { SHOWN_LABEL, shownLabel } from "./parts/shown-labels.ts";

const MODERATED = sql`FROM labels WHERE post_key = copies.post_key AND source = 'moderator' AND NOT undone`;

/**
 * Labels rows of the log, and of the labels for posts that have left it: once for each post and sender, so that erasing
 * one account leaves another's label.
 */
function labelCopies(label: GivenLabel, decisions: Sql, labels: Sql, isDue: Sql, whole: Sql | 0 = 0): Sql[] {
  const own = sql`action = ${label.action} AND via = ${label.via}`;
  return [
    sql`${insertLabel(label)} max(decision), iif(count(DISTINCT decision) > 1, json_group_array(DISTINCT decision), NULL), ${whole}, ${COPIED},
        coalesce(post, (SELECT post FROM labels WHERE post_key = copies.post_key AND post IS NOT NULL AND ${mayBeFrom(sql`copies.sender`)}))
      FROM (
        SELECT id AS decision, ${COPIED}, post FROM decisions WHERE ${decisions}
        UNION ALL SELECT decision, ${COPIED}, post FROM labels WHERE ${labels}
      ) AS copies GROUP BY post_key, sender HAVING NOT EXISTS (SELECT 1 FROM labels WHERE post_key = copies.post_key AND +action = ${label.action}) AND ${isDue}`,
    ...afterLabelling(own),
    ...tellHost(label, "given", own),
  ];
}

/** Labels each post of the writers' that no moderator has labelled by itself, unless it has that label. */
function labelWriters(writers: Sql, label: GivenLabel): Sql[] {
  return labelCopies(
    { ...label, via: "writer" },
    sql`writer IN (${writers})`,
    sql`writer IN (${writers}) AND source = 'moderator' AND NOT undone`,
    sql`coalesce((SELECT (via = 'writer' OR whole) AND label != ${label.label} ${MODERATED} AND stands), 1)`,
  );
}

/** Returns how many posts that reached. */
export async function labelWriter(db: Driver, writer: string, label: GivenLabel): Promise<number> {
  const [{ count }] = await lastOf<{ count: number }>(db, [
    ...labelWriters(sql`${writer}`, label),
    sql`SELECT count(DISTINCT post_key) AS count FROM labels WHERE action = ${label.action} AND via = 'writer'`,
  ]);
  return count;
}

/** Labels each post that no other moderator's label has overtaken, and gives those that one has. With `whole`, their blogs and accounts too. */
export async function labelMany(
  db: Driver,
  targets: LabelTarget[],
  label: GivenLabel,
  whole = false,
): Promise<{ labelled: number; through: number; overtaken: (ShownLabel & { key: string })[] }> {
  const decisions = sql`id IN ${list(targets.flatMap(({ decision }) => decision ?? []))}`;
  const theirs = sql`post_key IN ${list(targets.map(({ key }) => key))}`;
  const seen = JSON.stringify(Object.fromEntries(targets.map(({ key, seen }) => [key, seen])));
  const rows = await lastOf<{ key: string; shown: string }>(db, [
    ...labelCopies(
      label,
      decisions,
      sql`seq IN (SELECT max(seq) FROM labels WHERE ${theirs} GROUP BY post_key)
        AND post_key NOT IN (SELECT post_key FROM decisions WHERE ${decisions})`,
      sql`NOT EXISTS (SELECT 1 ${MODERATED} AND label != ${label.label} AND +seq > (${seen} ->> ('$."' || copies.post_key || '"')))`,
      whole ? sql`(writer GLOB 'blog:*' OR writer GLOB 'id:*')` : 0,
    ),
    ...(whole ? labelWriters(sql`SELECT writer FROM labels WHERE action = ${label.action} AND whole`, label) : []),
    sql`SELECT post_key AS key, ${SHOWN_LABEL} AS shown FROM labels WHERE +stands
      AND (action = ${label.action} OR (${theirs} AND source = 'moderator'))`,
  ]);
  const standing = rows.map(({ key, shown }) => ({ ...shownLabel(JSON.parse(shown)), key }));
  const own = standing.filter(({ action }) => action === label.action);
  return {
    labelled: own.length,
    through: Math.max(0, ...own.map(({ seq }) => seq)),
    overtaken: standing.filter(({ action }) => action !== label.action),
  };
}

/**
 * Gives the labels of an action that was undone again, as a new one. It leaves out the posts that have been labelled since,
 * by a moderator or by the same source. Returns how many posts it reached.
 */
export async function redoLabels(db: Driver, undone: string, redo: Action): Promise<number> {
  const own = sql`action = ${redo.action}`;
  const [{ count }] = await lastOf<{ count: number }>(db, [
    sql`INSERT INTO labels (action, at, moderator, label, source, via, decision, twins, whole, ${COPIED}, post)
      SELECT ${redo.action}, ${redo.at}, iif(source = 'moderator', ${redo.moderator}, moderator), label, source, via, decision, twins, whole, ${COPIED}, post
      FROM labels AS copy WHERE action = ${undone} AND undone AND NOT EXISTS (SELECT 1 FROM labels
        WHERE post_key = copy.post_key AND +seq > copy.seq AND NOT undone AND source IN ('moderator', copy.source)) ORDER BY seq`,
    ...afterLabelling(own),
    ...tellHost(redo, "given", own),
    sql`SELECT count(DISTINCT coalesce(post_key, seq)) AS count FROM labels WHERE ${own}`,
  ]);
  return count;
}

const LABELS_PER_PAGE = 100;

/** Newest first. For one blog, only its owners' actions come. */
export async function readActions(
  db: Driver,
  { after, writer, action }: ActionSearch,
  blog?: OneBlog,
): Promise<ActionPage> {
  const isEach = Boolean(writer || action);
  const posts = sql`(SELECT count(DISTINCT coalesce(post_key, seq)) FROM labels WHERE action = first.action)`;
  const writers = sql`(SELECT count(DISTINCT writer) FROM labels WHERE action = first.action AND whole)`;
  const rows = await db.query<object>(sql`WITH page AS MATERIALIZED (
      SELECT seq, action FROM labels WHERE ${writer ? sql`writer = ${writer}` : 1} AND ${action ? sql`action = ${action}` : 1}
      AND seq < ${after ?? Number.MAX_SAFE_INTEGER}
      AND ${blog ? byOwner(blog) : 1} ORDER BY seq DESC LIMIT ${LABELS_PER_PAGE}
    ) SELECT ${SHOWN_LABEL} AS shown, post_key AS key, decision, ${BRIEF_POST} AS post, ${isEach ? 1 : posts} AS posts,
      iif(whole OR via = 'writer', nullif(${isEach ? 1 : writers}, 1), NULL) AS writers,
      (SELECT iif(count(*) = ${LABELS_PER_PAGE}, min(seq), NULL) FROM page) AS next
    FROM labels AS first WHERE seq IN (SELECT min(seq) FROM page GROUP BY ${isEach ? sql`seq` : sql`action`}) ORDER BY seq DESC`);
  type Found = Omit<ShownAction, keyof ShownLabel> & { shown: object; next?: number };
  const found = rows.map((row) => fromRow<Found>(row, ["shown", "post"]));
  return {
    actions: found.map(({ shown, next: _, ...rest }) => ({ ...shownLabel(shown), ...rest })),
    next: found[0]?.next,
  };
}

/** The labels that stand on the first posts of an action. */
export async function standingAfter(db: Driver, action: string): Promise<ShownLabel[]> {
  const rows = await db.query<{ shown: string }>(sql`SELECT ${SHOWN_LABEL} AS shown FROM labels
    WHERE stands AND post_key IN (SELECT post_key FROM labels WHERE action = ${action} LIMIT ${LABELS_PER_PAGE})`);
  return rows.map(({ shown }) => shownLabel(JSON.parse(shown)));
}
