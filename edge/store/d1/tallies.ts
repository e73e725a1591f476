import { standingLabel } from "../../../shared/post/history.ts";
import type { LabelEntry } from "../records.ts";
import type { Tallies, Tally } from "../reports.ts";
import { indexLog } from "./log-index.ts";
import { historyOf, transaction, WRITER } from "./queries.ts";

/** As the table sample_pages has it. */
const LABELS_PER_PAGE = 100;
const IS_DISPUTED = `(instr(stances, 'spam"') AND (instr(stances, ':"allow"') OR instr(stances, ':"lean-ham"')))`;

// How a post was sampled comes from its first label in the queue; what it is, from its whole history.
// Disputed posts are listed one by one, and the rest are counted.
const COUNT_SAMPLES = `UPDATE sample_pages SET samples = (
  SELECT json_group_array(json_object('experiment', experiment, 'stances', json(stances), 'weight', weight,
    'history', json(history), 'count', count, 'dispute', json(dispute))) FROM (
    SELECT experiment, stances, weight, ${historyOf("this.post_key")} AS history, count(*) AS count,
      iif(${IS_DISPUTED}, json_object('seq', seq, 'day', date(at / 1000, 'unixepoch'), 'writer', ${WRITER}), NULL) AS dispute
    FROM labels AS this
    WHERE seq >= page * ${LABELS_PER_PAGE} AND seq < (page + 1) * ${LABELS_PER_PAGE} AND seq = (
      SELECT min(seq) FROM labels
      WHERE post_key = this.post_key AND via = 'queue' AND NOT undone AND weight IS NOT NULL AND experiment = this.experiment
    ) GROUP BY experiment, stances, weight, history, dispute
  )
) WHERE samples IS NULL`;

interface Sample extends Tally {
  history: LabelEntry[];
  dispute: { seq: number; day: string; writer: string } | null;
}

export async function readTallies(db: D1Database, experiment: string): Promise<Tallies> {
  await indexLog(db);
  const [, segments, pages] = await transaction<{ list: string | null }>(
    db,
    [COUNT_SAMPLES, "SELECT picks AS list FROM log_segments", "SELECT samples AS list FROM sample_pages"].map((sql) =>
      db.prepare(sql),
    ),
  );
  const own = <T>({ results }: typeof pages): T[] =>
    results.flatMap(({ list }) => JSON.parse(list ?? "[]")).filter((tally) => tally.experiment === experiment);
  const labelled = own<Sample>(pages).map(({ history, ...sample }) => ({
    ...sample,
    label: (standingLabel(history) as LabelEntry).label,
  }));
  const writers = new Set<string>();
  const disputes = labelled
    .flatMap(({ dispute, ...sample }) => (dispute ? { ...sample, ...dispute } : []))
    .sort((a, b) => a.seq - b.seq)
    .filter(({ writer }) => !writers.has(writer) && writers.add(writer));
  return { queued: own(segments), labelled, disputes };
}
