// The statements that every way of giving or undoing a label shares.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Action, GivenLabel } from "../../records.ts";
import { afterLabelsChange, IN_FORCE } from "./label-state.ts";

/** What a label copies from its decision, but for the text. */
export const COPIED: Sql = sql`post_key, unsigned_key, writer, sender, verdict, weight, experiment, lineup, stances, host_id, blog, terms`;

/** The verdict that a post was first given. It stands in for that of a label that names no decision. */
export const firstVerdict = (postKey: Sql | string | undefined): Sql =>
  sql`(SELECT verdict FROM decisions WHERE post_key = ${postKey} ORDER BY id LIMIT 1)`;

/** To be followed by the values from `decision` on. */
export const insertLabel = ({ action, at, label, source, via, moderator }: GivenLabel): Sql =>
  sql`INSERT INTO labels (action, at, label, source, via, moderator, decision, twins, whole, ${COPIED}, post)
    SELECT ${action}, ${at}, ${label}, ${source}, ${via}, ${moderator},`;

/** Goes after the labels that `which` picks were added, completed or undone. */
export const afterLabelling = (which: Sql): Sql[] => afterLabelsChange(sql`SELECT post_key FROM labels WHERE ${which}`);

/** A label may overtake its decision's log write, and is completed by whichever comes second. */
export function completeFromLog(decisions: Sql): Sql[] {
  const which = sql`decision IN ${decisions}`;
  return [
    sql`UPDATE labels SET (${COPIED}, post) = (SELECT ${COPIED}, post FROM decisions WHERE id = labels.decision)
      WHERE ${which} AND +post_key IS NULL AND EXISTS (SELECT 1 FROM decisions WHERE id = labels.decision)`,
    sql`UPDATE outbox SET post_key = (SELECT post_key FROM decisions WHERE id = outbox.decision) WHERE post_key IS NULL AND ${which}`,
    ...afterLabelling(which),
  ];
}

const FACTS = sql`json_object('id', json(host_id), 'verdict', verdict, 'blog', json(blog), 'url', post -> 'url')`;

/**
 * Queues a webhook for each decision that the labels picked by `which` bear on, once it is known what now stands. One post may
 * have been sent many times: a moderator's deed reaches every copy, and a site's only those picked for review or labelled.
 * Spammers copy a comment and sign it with their own site, so "not spam" does not reach such a copy.
 */
export function tellHost({ at, notifies, moderator }: Action, type: "given" | "undone", which: Sql): Sql[] {
  if (!notifies) return [];
  const statement = sql`WITH own AS MATERIALIZED (
      SELECT seq, post_key, decision, label, post -> 'authorUrl' AS site FROM labels WHERE ${which}
    ), targets AS (
      SELECT seq, decision FROM own WHERE decision IS NOT NULL
      UNION SELECT seq, id FROM own CROSS JOIN decisions USING (post_key)
        WHERE (${Number(Boolean(moderator))} OR picked IS NOT NULL) AND (label = 'spam' OR post -> 'authorUrl' IS site)
      UNION SELECT own.seq, value FROM own CROSS JOIN labels USING (post_key), json_each(coalesce(twins, json_array(labels.decision)))
        WHERE value IS NOT NULL
    ), events AS (
      SELECT min(seq) AS seq, post_key, targets.decision FROM own LEFT JOIN targets USING (seq) GROUP BY 2, 3
    )
    INSERT OR IGNORE INTO outbox (event, post_key, decision, at, body)
    SELECT ${`msg_${at}_${type}_`} || seq || coalesce('_' || decision, ''), post_key, decision, ${at}, json_patch(json_patch(
      json_object('type', ${`label.${type}`}, 'decision', decision),
      coalesce(
        (SELECT ${FACTS} FROM decisions WHERE id = events.decision),
        (SELECT ${FACTS} FROM labels WHERE decision = events.decision AND post_key IS NOT NULL),
        (SELECT iif(events.decision IS NULL, ${FACTS}, json_object('blog', json(blog))) FROM labels WHERE seq = events.seq)
      )),
      coalesce(
        (SELECT json_object('label', label, 'source', source, 'byOwner', iif(source = 'site' AND moderator IS NOT NULL, json('true'), NULL))
          FROM labels WHERE post_key = events.post_key AND ${IN_FORCE}),
        (SELECT iif(post_key IS NULL AND NOT undone, json_object('label', label, 'source', source), '{}') FROM labels WHERE seq = events.seq)
      )
    ) FROM events ORDER BY seq, decision`;
  return [statement];
}
