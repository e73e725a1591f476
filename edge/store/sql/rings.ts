// Rings have no table. The log's terms say what each post shared, and in which ring it was found.
import type { Sql } from "sql-template-tag";
import sql, { join } from "sql-template-tag";
import { timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type { Ring } from "../reports.ts";
import { RING_MARK, RING_TERM_LENGTH, tieTerm } from "../search-terms.ts";
import { IN_FORCE } from "./parts/label-state.ts";
import { BRIEF_POST, fromRow, iso } from "./parts/rows.ts";

/** The latest posts, among which rings are listed. */
const MAX_READ = 15_000;
const MAX_RINGS = 20;

const latest = (after: string, most: number): Sql =>
  sql`SELECT id, terms FROM decisions INDEXED BY decisions_searched WHERE id > ${after} ORDER BY id DESC LIMIT ${most}`;

/** Counters cannot take one post out again, so they start afresh when this changes. */
export async function lastErasure(db: Driver): Promise<number | null> {
  return (await db.query<{ at: number | null }>(sql`SELECT max(at) AS at FROM erasures`))[0].at;
}

/** Of the `most` latest posts from after an id, those that have a tie, the oldest first. */
export async function latestTies(db: Driver, after: string, most: number): Promise<{ at: number; terms: string }[]> {
  const rows = await db.query<{ id: string; terms: string | null }>(latest(after, most));
  return rows.flatMap(({ id, terms }) => (terms?.includes(tieTerm("")) ? { at: timeOf(id), terms } : [])).reverse();
}

type RingRow = Omit<Ring, "since" | "last" | "lastAllowed"> & { first: string; last: string; lastAllowed?: string };

/** The rings that were found most lately, those with the most posts still to label first. */
export async function listRings(db: Driver): Promise<Ring[]> {
  const found = await db.query<{ ring: string; id: string }>(sql`SELECT max(id) AS id,
      substr(terms, instr(terms, ${RING_MARK}) + 1, ${RING_TERM_LENGTH - 1}) AS ring
    FROM (${latest("", MAX_READ)}) WHERE instr(terms, ${RING_MARK}) GROUP BY ring ORDER BY 1 DESC LIMIT ${MAX_RINGS}`);
  if (found.length === 0) return [];
  const hasAny = join(
    found.map(({ ring }) => sql`instr(terms, ${tieTerm(ring)})`),
    " OR ",
  );
  const ofLatest = sql`FROM decisions WHERE decisions.id = found.value ->> 'id'`;
  const rows = await db.query<object>(sql`WITH members AS MATERIALIZED (
      SELECT id, verdict, terms, writer, post_key, EXISTS (SELECT 1 FROM labels WHERE post_key = copy.post_key AND ${IN_FORCE}) AS labelled
      FROM decisions AS copy WHERE id IN (SELECT id FROM (${latest("", MAX_READ)}) WHERE ${hasAny})
    ) SELECT found.value ->> 'ring' AS ring, count(DISTINCT writer) AS writers, count(DISTINCT post_key) AS posts,
      count(DISTINCT iif(labelled, NULL, post_key)) AS unlabelled, count(DISTINCT iif(verdict = 'allow', post_key, NULL)) AS allowed,
      min(members.id) AS first, max(members.id) AS last, max(iif(verdict = 'allow', members.id, NULL)) AS lastAllowed,
      (SELECT ${BRIEF_POST} ${ofLatest}) AS example,
      (SELECT (SELECT json_remove(value, '$.code', '$.ring') FROM json_each(reasons) WHERE value ->> 'code' = 'ring') ${ofLatest}) AS tie
    FROM json_each(${JSON.stringify(found)}) AS found CROSS JOIN members ON instr(terms, ${tieTerm("")} || (found.value ->> 'ring'))
    GROUP BY 1 ORDER BY unlabelled DESC, last DESC`);
  return rows.map((row) => {
    const { first, last, lastAllowed, ...ring } = fromRow<RingRow>(row, ["example", "tie"]);
    const time = (id: string): string => iso(timeOf(id));
    return { ...ring, since: time(first), last: time(last), lastAllowed: lastAllowed && time(lastAllowed) };
  });
}
