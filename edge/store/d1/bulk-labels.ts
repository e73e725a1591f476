// One action on many posts, in a fixed number of statements. Each is counted apart from its insert, so a second try gives the same number.
import type { GivenLabel } from "../records.ts";
import type { LabelTarget } from "../reports.ts";
import type { Store } from "../store.ts";
import { COPIED, givenValues, INSERT_LABEL } from "./labels.ts";
import { idsWith, indexLog } from "./log-index.ts";
import { tellHost } from "./outbox.ts";
import { statement, transaction, WRITER } from "./queries.ts";
import type { LabelRow } from "./shown-labels.ts";
import { shownLabel } from "./shown-labels.ts";

const MODERATED = "FROM labels WHERE post_key = copies.post_key AND source = 'moderator' AND NOT undone";
/** The log may have no text where an earlier label does. */
const COPIED_WITH_TEXT = COPIED.replace(
  /\bpost\b/,
  "coalesce(post, (SELECT post FROM labels WHERE post_key = copies.post_key AND post IS NOT NULL))",
);

/** One label for each post among the copies: rows of the log, and for posts that have left it, of the labels. */
function insertFor(decisions: string, labels: string, isDue: string): string {
  return `${INSERT_LABEL} max(decision), ${COPIED_WITH_TEXT}, 0, iif(count(DISTINCT decision) > 1, json_group_array(DISTINCT decision), NULL) FROM (
    SELECT id AS decision, ${COPIED} FROM decisions WHERE ${decisions} UNION ALL SELECT decision, ${COPIED} FROM labels WHERE ${labels}
  ) AS copies GROUP BY post_key HAVING NOT EXISTS (SELECT 1 ${MODERATED} AND action = ?2) AND ${isDue}`;
}

// A moderator's label on a post by itself outlasts one on its writer.
const LABEL_WRITER = insertFor(
  `id IN (${idsWith("?7")}) AND ${WRITER} = ?7`,
  `${WRITER} = ?7 AND source = 'moderator' AND NOT undone`,
  `coalesce((SELECT (via = 'writer' OR whole) AND label != ?3 ${MODERATED} ORDER BY at DESC, seq DESC LIMIT 1), 1)`,
);

export async function labelWriter(db: D1Database, writer: string, label: GivenLabel): Promise<number> {
  await indexLog(db);
  const results = await transaction<{ count: number }>(db, [
    statement(db, LABEL_WRITER, ...givenValues(label), writer),
    ...(await tellHost(db, label, "via = 'writer'")),
    statement(db, "SELECT count(*) AS count FROM labels WHERE action = ? AND via = 'writer'", label.action),
  ]);
  return results[results.length - 1].results[0].count;
}

// ?7 has the decisions, and ?8 the last label seen on each post, by its key.
const LABEL_MANY = insertFor(
  "id IN (SELECT value FROM json_each(?7))",
  "seq IN (SELECT (SELECT max(seq) FROM labels WHERE post_key = key) FROM json_each(?8))",
  `NOT EXISTS (SELECT 1 ${MODERATED} AND label != ?3 AND +seq > (?8 ->> ('$."' || copies.post_key || '"')))`,
);
const LATEST = `SELECT post_key AS key, seq, action, at, label, source, via, moderator, whole, undone FROM labels WHERE seq IN (
  SELECT (SELECT max(seq) FROM labels WHERE post_key = key AND source = 'moderator' AND NOT undone) FROM json_each(?))`;

export async function labelMany(
  db: D1Database,
  targets: LabelTarget[],
  label: GivenLabel,
): ReturnType<Store["labelMany"]> {
  const decisions = JSON.stringify(targets.flatMap(({ decision }) => decision ?? []));
  const seen = JSON.stringify(Object.fromEntries(targets.map(({ key, seen }) => [key, seen])));
  const results = await transaction<LabelRow & { key: string }>(db, [
    statement(db, LABEL_MANY, ...givenValues(label), decisions, seen),
    ...(await tellHost(db, label, "1")),
    statement(db, LATEST, seen),
  ]);
  const latest = results[results.length - 1].results;
  const own = latest.filter(({ action }) => action === label.action);
  return {
    labelled: own.length,
    through: Math.max(0, ...own.map(({ seq }) => seq)),
    overtaken: latest
      .filter(({ action }) => action !== label.action)
      .map((row) => ({ ...shownLabel(row), key: row.key })),
  };
}
