import type { Tallies } from "../reports.ts";
import { settleLabels } from "./labels.ts";
import { WRITER } from "./queries.ts";

const QUEUED =
  "SELECT stances, weight, count(*) AS count FROM decisions INDEXED BY decisions_picked WHERE picked IS NOT NULL AND experiment = ? GROUP BY 1, 2";

// How the post was sampled comes from its label in the queue; what it is, from the label that now stands.
const SAMPLED = `WITH sampled AS (
  SELECT min(seq) AS seq, at, stances, weight, ${WRITER} AS writer, (SELECT label FROM standing_labels WHERE post_key = labels.post_key) AS label
  FROM labels WHERE via = 'queue' AND NOT undone AND weight IS NOT NULL AND experiment = ? GROUP BY post_key
)`;
const LABELLED = `${SAMPLED} SELECT stances, weight, label, count(*) AS count FROM sampled GROUP BY 1, 2, 3`;
const DISPUTES = `${SAMPLED}
  SELECT date(at / 1000, 'unixepoch') AS day, stances, label, count(*) AS count FROM (
    SELECT min(seq), at, stances, label FROM sampled
    WHERE (SELECT count(DISTINCT value LIKE '%spam') FROM json_each(stances)) = 2 GROUP BY writer
  ) GROUP BY 1, 2, 3 ORDER BY 1`;

export async function readTallies(db: D1Database, experiment: string): Promise<Tallies> {
  const [, ...results] = await db.batch<{ stances: string }>([
    settleLabels(db),
    ...[QUEUED, LABELLED, DISPUTES].map((sql) => db.prepare(sql).bind(experiment)),
  ]);
  const [queued, labelled, disputes] = results.map((result) =>
    result.results.map((row) => ({ ...row, stances: JSON.parse(row.stances) })),
  );
  return { queued, labelled, disputes } as Tallies;
}
