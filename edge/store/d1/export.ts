// The export runs through three parts in turn: erasures, labels, and unlabelled posts if asked for.

import { idAt, timeOf } from "../decision-id.ts";
import type { ExportPage, ExportQuery } from "../reports.ts";
import { settleLabels } from "./labels.ts";
import { pageOf, selectAll } from "./queries.ts";

const DAY = 86_400_000;
const iso = (time: number): string => new Date(time).toISOString();

/** Splices fields into a post's JSON, which saves parsing it. */
const withFields = (post: string, fields: object): string => `${JSON.stringify(fields).slice(0, -1)},${post.slice(1)}`;

type Part = (
  db: D1Database,
  after: string,
  limit: number,
  unlabelledDays: number,
) => Promise<{ key: string | number; line: string }[]>;

const erasures: Part = async (db, after, limit) => {
  const rows = await selectAll<{ subject: string; at: number }>(
    db,
    "SELECT * FROM erasures WHERE subject > ? ORDER BY subject LIMIT ?",
    after,
    limit,
  );
  return rows.map(({ subject, at }) => ({ key: subject, line: JSON.stringify({ erased: subject, at: iso(at) }) }));
};

const labels: Part = async (db, after, limit) => {
  const sql =
    "SELECT seq, at, label, source, via, undone, post FROM standing_labels WHERE seq > ? AND post IS NOT NULL ORDER BY seq LIMIT ?";
  type Standing = { seq: number; at: number; label: string; source: string; via: string; undone: number; post: string };
  const rows = await selectAll<Standing>(db, pageOf(sql, "seq"), Number(after) || 0, limit);
  return rows.map(({ seq, at, label, source, via, undone, post }) => {
    const state = undone
      ? { withdrawn: true }
      : via === "proposed"
        ? { proposedLabel: label, source }
        : { label, source };
    return { key: seq, line: withFields(post, { ...state, storedAt: iso(at) }) };
  });
};

const unlabelled: Part = async (db, after, limit, days) => {
  if (days === 0) return [];
  const sql = `SELECT id, post FROM decisions WHERE id > ? AND post IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = decisions.post_key) ORDER BY id LIMIT ?`;
  const rows = await selectAll<{ id: string; post: string }>(
    db,
    pageOf(sql, "id"),
    after || idAt(Date.now() - days * DAY),
    limit,
  );
  return rows.map(({ id, post }) => ({ key: id, line: withFields(post, { storedAt: iso(timeOf(id)) }) }));
};

const PARTS = Object.entries({ e: erasures, l: labels, u: unlabelled });

export async function exportPage(
  db: D1Database,
  { after: cursor, limit, unlabelledDays }: ExportQuery,
): Promise<ExportPage> {
  await settleLabels(db).run();
  const lines: string[] = [];
  for (const [letter, read] of PARTS.slice(PARTS.findIndex(([name]) => name === cursor[0]))) {
    const from = letter === cursor[0] ? cursor.slice(2) : "";
    if (lines.length === limit) return { lines, after: `${letter}:${from}` };
    const rows = await read(db, from, limit - lines.length, unlabelledDays);
    lines.push(...rows.map(({ line }) => line));
    const last = rows.at(-1)?.key;
    if (last !== undefined && (await read(db, String(last), 1, unlabelledDays)).length > 0)
      return { lines, after: `${letter}:${last}` };
  }
  return { lines };
}
