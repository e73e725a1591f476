// What follows from a post's labels: which one stands, and what still waits for a moderator. All else reads the columns set here.
import type { Sql } from "sql-template-tag";
import sql, { raw } from "sql-template-tag";
import { rankOf } from "../../../../shared/post/history.ts";
import { SOURCES, VIAS } from "../../records.ts";
import { IS_ERASED } from "./erased.ts";

const RANKS = SOURCES.flatMap((source) => VIAS.map((via) => `WHEN '${source} ${via}' THEN ${rankOf({ source, via })}`));
const OF_SAME_POST = sql`FROM labels WHERE post_key = copy.post_key AND NOT undone`;

/** Of those not undone, the latest of the highest rank. */
const STANDS = sql`seq IS (SELECT seq ${OF_SAME_POST}
  ORDER BY CASE source || ' ' || via ${raw(RANKS.join(" "))} END DESC, at DESC, seq DESC LIMIT 1)`;

/** An Akismet client's label waits until a moderator's, or any later one, is given. */
const WAITS = sql`via IN ('proposed', 'reported') AND NOT undone
  AND NOT EXISTS (SELECT 1 ${OF_SAME_POST} AND (source = 'moderator' OR seq > copy.seq))`;

/**
 * Of a decision called `copy`. Any moderator's label settles a held post. A sampled one waits until it is labelled from the
 * queue, since letting other labels remove it would bias the sample.
 */
export const WAITS_IN: Sql = sql`CASE WHEN picked IS NULL THEN NULL
  WHEN picked IN ('disagreement', 'audit') THEN iif(EXISTS (SELECT 1 ${OF_SAME_POST} AND via IN ('queue', 'writer')), NULL, 'sample')
  ELSE iif(EXISTS (SELECT 1 ${OF_SAME_POST} AND source = 'moderator'), NULL, 'held') END`;

/** Of a label: it stands, and is more than a proposal. */
export const TRAINS: Sql = sql`(stands AND via != 'proposed')`;

/** Goes after any change to the labels of the posts whose keys `posts` selects, in the same batch. */
export function afterLabelsChange(posts: Sql): Sql[] {
  const theirs = sql`post_key IN (${posts})`;
  return [
    sql`UPDATE labels AS copy SET (stands, waits) = (${STANDS}, ${WAITS}) WHERE ${theirs} AND (stands, waits) != (${STANDS}, ${WAITS})`,
    sql`UPDATE labels AS copy SET post = NULL WHERE ${theirs} AND ${IS_ERASED} AND post IS NOT NULL`,
    sql`UPDATE decisions AS copy SET waits_in = ${WAITS_IN} WHERE ${theirs} AND waits_in IS NOT (${WAITS_IN})`,
  ];
}
