// How a change to the labels reaches the live layer.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";

/** A lesson that took no step may have leant on one that is taken back, so this many later ones are worked out again. */
const RELEARNT_AFTER_REMOVAL = 20;

/** Of the labels that `which` picks: their posts, and the writers that they judge as a whole. */
const subjectsOf = (which: Sql): Sql =>
  sql`SELECT post_key FROM labels WHERE ${which} AND post_key IS NOT NULL UNION SELECT writer FROM labels WHERE ${which} AND whole`;

export const markStale = (which: Sql): Sql => sql`INSERT OR REPLACE INTO stale_subjects (subject) ${subjectsOf(which)}`;

export const deleteLessons = (which: Sql): Sql[] => [
  sql`INSERT INTO lesson_changes (removed) SELECT body FROM lessons WHERE ${which}`,
  sql`DELETE FROM lessons WHERE ${which}`,
];

/** Goes before the labels that `which` picks are undone or deleted. */
export function takeBackLessons(which: Sql): Sql[] {
  const theirs = sql`subject IN (${subjectsOf(which)})`;
  return [
    sql`INSERT OR REPLACE INTO stale_subjects (subject) SELECT subject FROM (
      SELECT id, subject FROM (
        SELECT id, subject, text_key FROM lessons WHERE id > (SELECT min(id) FROM lessons WHERE ${theirs} AND has_steps)
        ORDER BY id LIMIT ${2 * RELEARNT_AFTER_REMOVAL}
      ) WHERE text_key IS NOT NULL AND NOT ${theirs} ORDER BY id LIMIT ${RELEARNT_AFTER_REMOVAL}
    ) ORDER BY id DESC`,
    markStale(which),
    ...deleteLessons(theirs),
  ];
}
