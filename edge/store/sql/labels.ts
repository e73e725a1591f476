// One post's labels.
import sql, { join } from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { Action, LabelEntry, NewLabel, StoredPost } from "../records.ts";
import { erasedSince, mayBeFrom } from "./parts/erased.ts";
import { afterLabelling, completeFromLog, firstVerdict, insertLabel, tellHost } from "./parts/label-changes.ts";
import { deleteLessons } from "./parts/label-state.ts";
import { fromRow, lastOf, list } from "./parts/rows.ts";

/** Those on a post, and those on a decision, in time order. */
export async function labelsOn(db: Driver, of: { postKey?: string; decision?: string }): Promise<LabelEntry[]> {
  const rows = await db.query<object>(
    sql`SELECT seq, at, label, source, via, action, moderator, undone, decision, post_key AS postKey, sender, post IS NOT NULL AS hasText
      FROM labels WHERE post_key = ${of.postKey} OR decision = ${of.decision} ORDER BY at, seq`,
  );
  return rows.map((row) => fromRow(row));
}

/** The post as its labels keep it, with its text if any has it. */
export async function labelledPost(db: Driver, postKey: string, sender?: string): Promise<StoredPost | undefined> {
  const [row] = await db.query<object>(
    sql`SELECT post_key AS postKey, unsigned_key AS unsignedKey, writer, sender, host_id AS hostId, blog, terms, post FROM labels
      WHERE post_key = ${postKey} AND ${sender ? mayBeFrom(sender) : 1} ORDER BY post IS NULL, seq LIMIT 1`,
  );
  return row && fromRow(row, ["hostId", "blog", "post"]);
}

/**
 * `seen` is the last `seq` that the caller read of the post's labels. Adds nothing if the same label has been
 * given since, or if the post has been erased since `label.at`.
 */
export async function addLabel(db: Driver, label: NewLabel, seen: number): Promise<void> {
  const { action, at, decision, postKey, unsignedKey, writer, sender, verdict, weight, experiment } = label;
  const json = [label.lineup, label.stances, label.hostId, label.blog].map((one) => JSON.stringify(one));
  const whole = Number(label.whole ?? false);
  const isRepeated = sql`EXISTS (SELECT 1 FROM labels
    WHERE ${postKey ? sql`post_key = ${postKey} AND sender = ${sender}` : sql`decision = ${decision}`} AND +seq > ${seen}
      AND (label, source, via, whole, undone) = (${join([label.label, label.source, label.via, whole, 0])}))`;
  const own = sql`action = ${action}`;
  await db.batch([
    sql`${insertLabel(label)} ${join([decision, null, whole, postKey, unsignedKey, writer, sender, verdict ?? firstVerdict(postKey), weight, experiment, ...json, label.terms, JSON.stringify(label.post)])}
      WHERE NOT ${isRepeated} AND NOT ${erasedSince(at, label.erasureKeys?.join() ?? sender)}`,
    ...(postKey ? afterLabelling(own) : completeFromLog(list([decision]))),
    ...tellHost(label, "given", own),
  ]);
}

/** Moves a label's time on, when it is given again. */
export async function renewLabel(db: Driver, seq: number, at: number): Promise<void> {
  await db.query(sql`UPDATE labels SET at = ${at} WHERE seq = ${seq} AND at < ${at}`);
}

/** Remembers that a labelled post was also sent by this sender. */
export async function keepSender(db: Driver, { postKey, sender, writer }: StoredPost): Promise<void> {
  await db.query(sql`INSERT OR IGNORE INTO other_senders SELECT ${postKey}, ${sender}, ${writer}
    WHERE (SELECT min(sender != ${sender}) FROM labels WHERE post_key = ${postKey})`);
}

/** Gives the post's text to those of its labels, and of `decision`'s, that lack it. */
export async function completeLabels(db: Driver, stored: StoredPost, decision: string | undefined): Promise<void> {
  const { postKey, unsignedKey, writer, sender, blog, terms, post } = stored;
  await db.batch([
    sql`UPDATE labels SET (post_key, unsigned_key, writer, sender, blog, terms) = (${join([postKey, unsignedKey, writer, sender, JSON.stringify(blog), terms])})
      WHERE decision = ${decision} AND +post_key IS NULL`,
    sql`UPDATE labels SET post = ${JSON.stringify(post)} WHERE post_key = ${postKey} AND post IS NULL AND ${mayBeFrom(sender)}`,
    ...deleteLessons(sql`subject = ${postKey}`),
    ...afterLabelling(sql`post_key = ${postKey}`),
  ]);
}

/** The labels stay, marked, so that the export can withdraw them. Returns how many posts had one. */
export async function undoLabels(db: Driver, undo: Action): Promise<number> {
  const { action, at, moderator } = undo;
  const after = sql`action = ${action} AND undone_at = ${at}`;
  const [{ count }] = await lastOf<{ count: number }>(db, [
    sql`UPDATE labels SET undone = 1, undone_at = ${at}, undone_by = ${moderator}, stands = 0 WHERE action = ${action} AND NOT undone`,
    ...afterLabelling(after),
    ...tellHost(undo, "undone", after),
    sql`SELECT count(DISTINCT coalesce(post_key, seq)) AS count FROM labels WHERE ${after}`,
  ]);
  return count;
}
