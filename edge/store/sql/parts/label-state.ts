// What follows from a post's labels: which one stands, what still waits for a moderator, and what the live layer is to learn. All else reads the columns set here.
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
 * Of a decision called `copy`. A moderator's label settles a held post, and so does its blog's owner's, but an owner cannot dismiss a reader's report.
 * A sampled one waits until it is labelled from the
 * queue, since letting other labels remove it would bias the sample.
 */
export const WAITS_IN: Sql = sql`CASE WHEN picked IS NULL THEN NULL
  WHEN picked IN ('disagreement', 'audit') THEN iif(EXISTS (SELECT 1 ${OF_SAME_POST} AND via IN ('queue', 'writer')), NULL, 'sample')
  ELSE iif(EXISTS (SELECT 1 ${OF_SAME_POST} AND (source = 'moderator' OR (moderator IS NOT NULL AND via != 'proposed' AND (picked != 'reported' OR label = 'spam')))), NULL, 'held') END`;

/** Of a label: it stands, and is more than an unconfirmed click. */
export const IN_FORCE: Sql = sql`(stands AND via NOT IN ('proposed', 'reported'))`;
/** And it bears on other posts. */
export const TRAINS: Sql = sql`(${IN_FORCE} AND via != 'owner')`;

/** Of a lesson's `subject`: the label that stands on that post, or the latest that judges that writer as a whole. */
const TEACHER = sql`iif(instr(subject, ':'),
  (SELECT seq FROM labels WHERE writer = subject AND whole AND NOT undone ORDER BY at DESC, seq DESC LIMIT 1),
  (SELECT seq FROM labels WHERE post_key = subject AND stands))`;

/** Later lessons may have leant on one that moved weights, so learning then starts over. */
export const deleteLessons = (which: Sql): Sql[] => [
  sql`INSERT INTO lesson_changes (removed) SELECT body FROM lessons WHERE ${which}`,
  sql`UPDATE state SET number = 0 WHERE name = 'relearning' AND number >= (SELECT min(+id) FROM lessons WHERE ${which} AND has_steps)`,
  sql`DELETE FROM lessons WHERE ${which}`,
];

/** Goes after any change to the labels of the posts whose keys `posts` selects, in the same batch. */
export function afterLabelsChange(posts: Sql): Sql[] {
  const theirs = sql`post_key IN (${posts})`;
  const subjects = sql`SELECT post_key AS subject FROM labels WHERE ${theirs} UNION SELECT writer FROM labels WHERE ${theirs} AND whole`;
  return [
    sql`UPDATE labels AS copy SET (stands, waits) = (${STANDS}, ${WAITS}) WHERE ${theirs} AND (stands, waits) != (${STANDS}, ${WAITS})`,
    sql`UPDATE labels AS copy SET post = NULL WHERE ${theirs} AND ${IS_ERASED} AND post IS NOT NULL`,
    sql`UPDATE decisions AS copy SET waits_in = ${WAITS_IN} WHERE ${theirs} AND waits_in IS NOT (${WAITS_IN})`,
    ...deleteLessons(sql`subject IN (${subjects}) AND label_seq IS NOT ${TEACHER}`),
    sql`INSERT INTO lessons (subject, label_seq) SELECT subject, ${TEACHER} AS seq FROM (${subjects}) AS wanted
      WHERE seq IS NOT NULL AND NOT EXISTS (SELECT 1 FROM lessons AS known WHERE known.subject = wanted.subject) ORDER BY seq`,
  ];
}
