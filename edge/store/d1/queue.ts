import { standingLabel } from "../../../shared/post/history.ts";
import type { Post } from "../../../shared/post/post.ts";
import { kindOfWriterHash } from "../../../shared/post/writer.ts";
import { AFTER_ALL_IDS, timeOf } from "../decision-id.ts";
import type { LabelEntry } from "../records.ts";
import type { QueueItem, QueueView } from "../reports.ts";
import { idsWith, indexLog, verdictTerm } from "./log-index.ts";
import { historyOf, pageOf, parsed, selectAll, WRITER } from "./queries.ts";

const PAGE = 25;
const decisionsAmong = (ids: string): string =>
  `SELECT id, verdict, arm, picked, scores, post, ${WRITER} AS writer, ${historyOf("decisions.post_key")} AS history
   FROM decisions WHERE id IN (${ids} LIMIT ${PAGE})`;

const QUEUE = decisionsAmong("SELECT id FROM review_queue WHERE id > ?1 ORDER BY id");
const newest = (verdict: string): string => decisionsAmong(idsWith(`'${verdictTerm(verdict)}'`, "?1"));
const PROPOSED = `SELECT printf('%012d', seq) AS id, at, post, ${WRITER} AS writer,
    json_array(json_object('label', label, 'source', source)) AS history
  FROM labels WHERE seq IN (SELECT seq FROM confirmation_queue WHERE seq > CAST(?1 AS INTEGER) ORDER BY seq LIMIT ${PAGE})`;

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
  history: string;
};

export async function readQueue(db: D1Database, view: QueueView, after: string | undefined): Promise<QueueItem[]> {
  if (view === "spam" || view === "allow") await indexLog(db);
  const rows = await selectAll<QueueRow>(db, VIEWS[view].sql, after ?? VIEWS[view].start);
  return rows.map(({ id, at, verdict, arm, picked, scores, post, writer, history }) => {
    const standing = standingLabel<LabelEntry>(JSON.parse(history));
    const kind = kindOfWriterHash(writer);
    return {
      cursor: id,
      verdict,
      arm,
      picked,
      label: standing?.label,
      source: standing?.source,
      decision: view === "proposed" ? undefined : id,
      at: new Date(at ?? timeOf(id)).toISOString(),
      scores: JSON.parse(scores ?? "{}"),
      post: parsed<Post>(post),
      writer: kind && { kind, key: writer },
    };
  });
}
