import type { Label, Post } from "../../shared/post.ts";
import { timeOf } from "./decisions.ts";
import { storedPost } from "./stored-post.ts";

export interface Feedback {
  label: Label;
  source: "moderator" | "site";
  /** See the migration. */
  via: "queue" | "proposed" | "direct";
  decision?: string;
  post?: Post;
}

export interface Receipt {
  /** The label that now stands: a moderator's, if there is one. */
  label: Label;
  source: Feedback["source"];
  hasText: boolean;
  /** What undoes it. */
  action: string;
}

const COPIED = "post_key, writer, subjects, experiment, weight, stances, post";
const FROM_DECISION = COPIED.replace(/\w+/g, "decisions.$&");

/** Completes the labels that overtook their decisions' log writes. It goes before anything that reads labels or prunes the log. */
export function settleLabels(db: D1Database): D1PreparedStatement {
  return db.prepare(
    `UPDATE labels SET (${COPIED}) = (${FROM_DECISION}) FROM decisions WHERE labels.post_key IS NULL AND decisions.id = labels.decision`,
  );
}

/** A log write follows its response by moments, so feedback on a fresh decision waits a little for it. */
async function awaitLogWrite(db: D1Database, decision: string): Promise<void> {
  for (const pause of [50, 150, 300]) {
    if (
      Math.abs(Date.now() - timeOf(decision)) > 5000 ||
      (await db.prepare("SELECT 1 FROM decisions WHERE id = ?").bind(decision).first())
    )
      return;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

// The post is the one sent, or else the log's, or else that of an earlier label on the same decision.
const GIVEN = `WITH given AS (
  SELECT ?1 AS decision, ?2 AS label, ?3 AS source, ?4 AS via, experiment, weight, stances,
    coalesce(decisions.post_key, ?5, (SELECT post_key FROM labels WHERE decision = ?1 AND post_key IS NOT NULL)) AS post_key,
    coalesce(decisions.writer, ?6) AS writer, coalesce(decisions.subjects, ?7) AS subjects, coalesce(decisions.post, ?8) AS post
  FROM (SELECT 1) LEFT JOIN decisions ON decisions.id = ?1
), same_post AS (
  SELECT labels.* FROM labels, given
  WHERE NOT undone AND labels.post_key IS given.post_key AND (given.post_key IS NOT NULL OR labels.decision = given.decision)
), kept AS (SELECT * FROM same_post ORDER BY post IS NULL LIMIT 1)`;

/** Adds nothing when it only repeats its source's latest label. */
const INSERT = `${GIVEN}
  INSERT INTO labels (at, action, decision, label, source, via, ${COPIED})
  SELECT ?9, ?10, given.decision, given.label, given.source, given.via, given.post_key, coalesce(given.writer, kept.writer),
    coalesce(given.subjects, kept.subjects), given.experiment, given.weight, given.stances, coalesce(given.post, kept.post)
  FROM given LEFT JOIN kept
  WHERE NOT EXISTS (
    SELECT 1 FROM (SELECT * FROM same_post WHERE source = ?3 ORDER BY at DESC, seq DESC LIMIT 1) AS latest
    WHERE latest.label = ?2 AND latest.via = ?4 AND (latest.post IS NOT NULL OR given.post IS NULL)
  )`;

/** Earlier labels on the same decision or post gain the text that they lacked. */
const COMPLETE = `${GIVEN}
  UPDATE labels SET post_key = given.post_key, writer = given.writer, subjects = given.subjects, post = given.post FROM given
  WHERE given.post IS NOT NULL AND labels.post IS NULL
    AND (labels.post_key = given.post_key OR (labels.post_key IS NULL AND labels.decision = given.decision))`;

const STANDING = `${GIVEN} SELECT label, source, post IS NOT NULL AS hasText FROM same_post ORDER BY source = 'site', via = 'proposed', at DESC, seq DESC LIMIT 1`;

/** Resolves once the label is stored. */
export async function storeLabel(db: D1Database, { label, source, via, decision, post }: Feedback): Promise<Receipt> {
  const at = Date.now();
  if (decision) await awaitLogWrite(db, decision);
  const sent = post && storedPost(post);
  const given = [
    decision,
    label,
    source,
    via,
    sent?.post_key,
    sent?.writer,
    sent?.subjects,
    sent && JSON.stringify(sent.post),
  ].map((value) => value ?? null);
  const action = crypto.randomUUID();
  const results = await db.batch<Omit<Receipt, "action">>([
    settleLabels(db),
    db.prepare(COMPLETE).bind(...given),
    db.prepare(INSERT).bind(...given, at, action),
    db.prepare(STANDING).bind(...given),
  ]);
  const [standing] = results[3].results;
  return { ...standing, hasText: Boolean(standing.hasText), action };
}

/**
 * Gives a moderator's label to the other logged posts of the decision's writer, and returns how many.
 * Many people type the same name, so a name reaches only as far as its own site.
 */
export async function labelWriter(db: D1Database, action: string, decision: string, label: Label): Promise<number> {
  const { results } = await db
    .prepare(
      `INSERT INTO labels (at, action, label, source, via, decision, ${COPIED})
       SELECT ?1, ?2, ?3, 'moderator', 'writer', id, ${COPIED} FROM decisions
       WHERE writer = (SELECT writer FROM decisions WHERE id = ?4)
         AND (writer NOT LIKE 'name:%' OR subjects = (SELECT subjects FROM decisions WHERE id = ?4))
         AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key AND source = 'moderator' AND NOT undone)
       GROUP BY post_key RETURNING 1`,
    )
    .bind(Date.now(), action, label, decision)
    .all();
  return results.length;
}

/** The rows stay, marked, so that the export can take back a label that it has already given out. */
export async function undoLabels(db: D1Database, action: string): Promise<number> {
  return (await db.prepare("UPDATE labels SET undone = 1 WHERE action = ? AND NOT undone").bind(action).run()).meta
    .changes;
}
