import type { Label, Post } from "../../../shared/post/post.ts";
import { kindOfWriterHash } from "../../../shared/post/writer.ts";
import { AFTER_ALL_IDS, timeOf } from "../decision-id.ts";
import type { Source } from "../records.ts";
import type { QueueItem, QueueView } from "../reports.ts";
import { settleLabels } from "./labels.ts";
import { pageOf, parsed, selectAll, WRITER } from "./queries.ts";

const PAGE = 25;
const STANDING =
  "(SELECT label || ' ' || source FROM standing_labels WHERE post_key = decisions.post_key AND NOT undone)";
const FIELDS = `id, verdict, arm, picked, scores, post, ${WRITER} AS writer, ${STANDING} AS standing FROM decisions`;

// A queued post stays until it is labelled from the queue: letting other labels remove it would bias the sample.
const QUEUE = `SELECT ${FIELDS} WHERE picked IS NOT NULL AND id > ?1 AND NOT EXISTS (
  SELECT 1 FROM labels WHERE post_key = decisions.post_key AND via IN ('queue', 'writer') AND NOT undone) ORDER BY id LIMIT ${PAGE}`;
const newest = (verdict: string): string =>
  `SELECT ${FIELDS} WHERE verdict = '${verdict}' AND id < ?1 ORDER BY id DESC LIMIT ${PAGE}`;
const PROPOSED = `SELECT printf('%012d', seq) AS id, at, post, ${WRITER} AS writer, label || ' ' || source AS standing FROM labels AS this
  WHERE via IN ('proposed', 'reported') AND NOT EXISTS (
    SELECT 1 FROM labels WHERE post_key = this.post_key AND NOT undone AND (source = 'moderator' OR seq > this.seq)
  ) AND seq > CAST(?1 AS INTEGER) ORDER BY seq LIMIT ${PAGE}`;

const VIEWS: Record<QueueView, { sql: string; start: string }> = {
  queue: { sql: pageOf(QUEUE, "id"), start: "" },
  proposed: { sql: pageOf(PROPOSED, "id"), start: "0" },
  spam: { sql: pageOf(newest("spam"), "id DESC"), start: AFTER_ALL_IDS },
  allow: { sql: pageOf(newest("allow"), "id DESC"), start: AFTER_ALL_IDS },
};

type QueueRow = Pick<QueueItem, "verdict" | "arm" | "picked"> & {
  id: string;
  at?: number;
  scores?: string;
  post: string | null;
  writer: string;
  standing: string | null;
};

export async function readQueue(db: D1Database, view: QueueView, after: string | undefined): Promise<QueueItem[]> {
  await settleLabels(db).run();
  const rows = await selectAll<QueueRow>(db, VIEWS[view].sql, after ?? VIEWS[view].start);
  return rows.map(({ id, at, verdict, arm, picked, scores, post, writer, standing }) => {
    const [label, source] = (standing?.split(" ") ?? []) as [Label?, Source?];
    const kind = kindOfWriterHash(writer);
    return {
      cursor: id,
      verdict,
      arm,
      picked,
      label,
      source,
      decision: view === "proposed" ? undefined : id,
      at: new Date(at ?? timeOf(id)).toISOString(),
      scores: JSON.parse(scores ?? "{}"),
      post: parsed<Post>(post),
      writer: kind && { kind, key: writer },
    };
  });
}
