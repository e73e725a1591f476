import { trainingLabel } from "../../../shared/post/history.ts";
import type { WebhookEvent } from "../../../shared/scoring/decision-state.ts";
import type { Action, LabelEntry } from "../records.ts";
import type { OutboxEvent } from "../reports.ts";
import { HOST_ID } from "./decisions.ts";
import { idsWith, indexLog } from "./log-index.ts";
import { fromRow, historyOf, iso, run, selectAll, statement, WRITER } from "./queries.ts";

/** Copies are found by their writer, in the newest segments of the log: so many for each writer, and so many in all. */
const MAX_SEGMENTS = 300;
const MAX_LOOKS = 12_000;
const NEWEST = `(SELECT * FROM log_segments ORDER BY last_id DESC
  LIMIT (SELECT min(${MAX_SEGMENTS}, ${MAX_LOOKS} / max(1, count(DISTINCT writer))) FROM own))`;
const BY_SAME_WRITERS = `SELECT value FROM (SELECT DISTINCT writer AS wanted FROM own),
  json_each((SELECT json_group_array(found) FROM (${idsWith("wanted", undefined, NEWEST)})))`;
/** Spammers copy a comment and sign it with their own site, so "not spam" does not reach such a copy. */
const IS_COPY = "decisions.post_key = own.post_key AND (label = 'spam' OR post ->> 'authorUrl' IS site)";

/**
 * Goes straight after the statement that gave or undid the action's labels, of which `where` picks some, and adds nothing if
 * that changed none. One post may have been sent many times, so each decision that is queued or that a label names gets an
 * event. So do its other copies in the log when a moderator acts, which is seldom enough to look for them.
 */
export async function tellHost(
  db: D1Database,
  { action, at, notifies, moderator }: Action,
  where: string,
  isUndo = false,
): Promise<D1PreparedStatement[]> {
  if (!notifies) return [];
  if (moderator) await indexLog(db);
  const sql = `WITH own AS MATERIALIZED (
      SELECT seq, post_key, decision, label, ${WRITER} AS writer, post ->> 'authorUrl' AS site FROM labels
      WHERE changes() > 0 AND action = ?1 AND ${where}
    ), targets AS (
      SELECT seq, post_key, decision FROM own WHERE decision IS NOT NULL
      UNION SELECT seq, own.post_key, id FROM own CROSS JOIN decisions ON ${IS_COPY} WHERE picked IS NOT NULL
      ${moderator ? `UNION SELECT seq, own.post_key, id FROM decisions CROSS JOIN own ON ${IS_COPY} WHERE id IN (${BY_SAME_WRITERS})` : ""}
      UNION SELECT own.seq, post_key, value FROM own CROSS JOIN labels USING (post_key), json_each(coalesce(twins, json_array(labels.decision)))
        WHERE value IS NOT NULL
    )
    INSERT INTO outbox (event, seq, post_key, decision, is_undo, at, through)
    SELECT 'msg_' || lower(hex(randomblob(16))), seq, own.post_key, targets.decision, ?2, ?3, (SELECT max(seq) FROM labels)
    FROM own LEFT JOIN targets USING (seq) ORDER BY seq, targets.decision`;
  return [statement(db, sql, action, Number(isUndo), at)];
}

const factsFrom = (table: string, where: string): string =>
  `(SELECT json_object('id', json(${HOST_ID}), 'verdict', verdict, 'blog', post ->> 'blog', 'url', post ->> 'url') FROM ${table} WHERE ${where})`;

// The host's id is that of the very decision, so one that is neither in the log nor a label's own has none.
const PENDING = `SELECT place, event, decision, is_undo, at, through, tries,
    EXISTS (SELECT 1 FROM labels WHERE seq = outbox.seq) AS exists_still,
    coalesce(${factsFrom("decisions", "decisions.id = outbox.decision")}, ${factsFrom("labels", "labels.decision = outbox.decision AND post_key IS NOT NULL")},
      ${factsFrom("labels", "outbox.decision IS NULL AND seq = outbox.seq")}, '{}') AS facts,
    iif(post_key IS NULL,
      (SELECT json_array(json_object('seq', seq, 'label', label, 'source', source, 'via', via, 'undone_at', undone_at)) FROM labels WHERE seq = outbox.seq),
      ${historyOf("outbox.post_key", ["seq", "label", "source", "via", "undone", "undone_at"])}) AS history
  FROM outbox ORDER BY place LIMIT ?`;

interface PendingRow extends Omit<OutboxEvent, "body"> {
  decision?: string;
  is_undo: number;
  at: number;
  through: number;
  exists_still: number;
  facts: object;
  history: (LabelEntry & { undone_at: number | null })[];
}

function bodyOf({ decision, is_undo, at, through, facts, history }: PendingRow): WebhookEvent {
  // As things were at the time, since the host may take each event as it comes.
  const standing = trainingLabel(
    history
      .filter(({ seq }) => seq <= through)
      .map((event) => ({ ...event, undone: event.undone_at === null ? event.undone : event.undone_at < at + is_undo })),
  );
  const type = is_undo ? "label.undone" : "label.given";
  return {
    type,
    timestamp: iso(at),
    decision,
    ...fromRow<object>(facts),
    label: standing?.label,
    source: standing?.source,
  };
}

export async function readOutbox(db: D1Database, limit: number): Promise<OutboxEvent[]> {
  return (await selectAll<object>(db, PENDING, limit)).map((found) => {
    const row = fromRow<PendingRow>(found, ["facts", "history"]);
    return { place: row.place, event: row.event, tries: row.tries, body: row.exists_still ? bodyOf(row) : undefined };
  });
}

// A place may be used again, so the event's own id is checked too.
export async function removeFromOutbox(db: D1Database, events: OutboxEvent[]): Promise<void> {
  const sql = "DELETE FROM outbox WHERE place IN (SELECT value FROM json_each(?1)) AND instr(?2, event)";
  await run(db, sql, JSON.stringify(events.map(({ place }) => place)), events.map(({ event }) => event).join());
}

export async function noteFailure(
  db: D1Database,
  { place, event }: OutboxEvent,
  problem: string,
  yields: boolean,
): Promise<void> {
  await run(
    db,
    "UPDATE outbox SET tries = tries + 1, problem = ? WHERE place = ? AND event = ?",
    problem,
    place,
    event,
  );
  if (!yields) return;
  const sql = `UPDATE outbox SET place = place + (SELECT max(place) FROM outbox) - ?1 + 1
    WHERE place >= ?1 AND (place = ?1 OR post_key = (SELECT post_key FROM outbox WHERE place = ?1 AND event = ?2))`;
  await run(db, sql, place, event);
}
