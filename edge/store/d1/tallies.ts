// Counts of the labels, through the table label_pages. It keeps histories, and which label stands is decided on reading.
import { trainingLabel } from "../../../shared/post/history.ts";
import type { Verdict } from "../../../shared/scoring/verdict.ts";
import { timeOf } from "../decision-id.ts";
import type { LabelEntry } from "../records.ts";
import type { Activity, LabelledTally, Tallies, WaitingList } from "../reports.ts";
import { countOf } from "../reports.ts";
import { fromRow, historyOf, iso, selectAll, transaction, WRITER } from "./queries.ts";
import { LINEUP, readArmCounts, readHours } from "./roll-ups.ts";

const IN_PAGE = "seq >= page * 100 AND seq < (page + 1) * 100";
const DAY = "date(at / 1000, 'unixepoch')";
const IS_SAMPLED = "via = 'queue' AND NOT undone AND weight IS NOT NULL";
const IS_DISPUTED = `(instr(stances, 'spam"') AND (instr(stances, ':"allow"') OR instr(stances, ':"lean-ham"')))`;
/** Labels of release 0.1.0 did not copy this from the log. */
const orLogged = (column: string, sql = column): string =>
  `coalesce(this.${column}, (SELECT ${sql} FROM decisions WHERE id = this.decision))`;

// How a post was sampled comes from its first label in the queue. Disputed posts are listed one by one.
const SAMPLES = `SELECT json_group_array(json_object('experiment', experiment, 'lineup', json(lineup), 'verdict', verdict,
    'stances', json(stances), 'weight', weight, 'history', json(history), 'count', count, 'dispute', json(dispute))) FROM (
  SELECT experiment, ${orLogged("lineup", LINEUP)} AS lineup, ${orLogged("verdict")} AS verdict, stances, weight,
    ${historyOf("this.post_key")} AS history,
    iif(${IS_DISPUTED}, json_object('seq', seq, 'day', ${DAY}, 'writer', ${WRITER}), NULL) AS dispute, count(*) AS count
  FROM labels AS this WHERE ${IN_PAGE} AND ${IS_SAMPLED}
    AND seq = (SELECT min(seq) FROM labels WHERE post_key = this.post_key AND ${IS_SAMPLED} AND experiment = this.experiment)
  GROUP BY 1, 2, 3, 4, 5, 6, 7
)`;

// Each post is counted at its last label.
const OUTCOMES = `SELECT json_group_array(json_object('day', day, 'verdict', verdict, 'history', json(history), 'sampled', sampled, 'count', count)) FROM (
  SELECT ${DAY} AS day,
    coalesce(${orLogged("verdict")}, (SELECT verdict FROM labels WHERE post_key = this.post_key AND verdict IS NOT NULL)) AS verdict,
    ${historyOf("this.post_key")} AS history,
    EXISTS (SELECT 1 FROM labels WHERE post_key = this.post_key AND ${IS_SAMPLED}) AS sampled, count(*) AS count
  FROM labels AS this WHERE ${IN_PAGE} AND seq = (SELECT max(seq) FROM labels WHERE post_key = this.post_key) GROUP BY 1, 2, 3, 4
)`;

interface SampledLabels extends Omit<LabelledTally, "label"> {
  experiment: string;
  history: LabelEntry[];
  dispute?: { seq: number; day: string; writer: string };
}

interface PostOutcome {
  day: string;
  verdict?: Verdict;
  history: LabelEntry[];
  sampled: number;
  count: number;
}

async function readPages<T>(db: D1Database, column: "samples" | "outcomes"): Promise<T[]> {
  const [, { results }] = await transaction<{ list: string }>(db, [
    db.prepare(`UPDATE label_pages SET samples = (${SAMPLES}), outcomes = (${OUTCOMES}) WHERE samples IS NULL`),
    db.prepare(`SELECT ${column} AS list FROM label_pages`),
  ]);
  return results.flatMap(({ list }) => (JSON.parse(list) as object[]).map((row) => fromRow<T>(row)));
}

export async function readTallies(db: D1Database, experiment: string): Promise<Tallies> {
  const samples = await readPages<SampledLabels>(db, "samples");
  const [logged, outcomes] = await Promise.all([readArmCounts(db), readPages<PostOutcome>(db, "outcomes")]);
  const labelled = samples
    .filter((sample) => sample.experiment === experiment)
    .map(({ history, ...sample }) => ({ ...sample, label: (trainingLabel(history) as LabelEntry).label }));
  const unsampled = outcomes.filter(({ history, sampled }) => !sampled && trainingLabel(history));
  const wholeWriter = countOf(unsampled.filter(({ history }) => trainingLabel(history)?.via === "writer"));
  return {
    logged: logged.filter((tally) => tally.experiment === experiment),
    labelled,
    disputes: labelled
      .flatMap(({ dispute, ...sample }) => (dispute ? { ...sample, ...dispute } : []))
      .sort((a, b) => a.seq - b.seq),
    leftOut: {
      notSampled: countOf(unsampled) - wholeWriter,
      wholeWriter,
      otherExperiment: countOf(samples) - countOf(labelled),
    },
  };
}

const WAITING = `SELECT list, count, id, (SELECT at FROM labels WHERE list = 'proposed' AND seq = CAST(oldest.id AS INTEGER)) AS at FROM (
  SELECT *, (SELECT min(id) FROM waiting WHERE list = waiting_counts.list) AS id FROM waiting_counts) AS oldest`;
const UNDELIVERED = `SELECT min(at) AS at, max(problem) AS problem, count(*) AS count
  FROM (SELECT at, problem FROM outbox ORDER BY place LIMIT 1000) HAVING count`;

export async function readActivity(db: D1Database, since: number): Promise<Activity> {
  const [hours, outcomes, waiting, [unsent]] = await Promise.all([
    readHours(db, since),
    readPages<PostOutcome>(db, "outcomes"),
    selectAll<{ list: WaitingList; count: number; id: string | null; at: number | null }>(db, WAITING),
    selectAll<{ at: number; problem: string | null; count: number }>(db, UNDELIVERED),
  ]);
  return {
    hours,
    waiting: Object.fromEntries(
      waiting.map(({ list, count, id, at }) => [list, { count, oldest: id ? iso(at ?? timeOf(id)) : undefined }]),
    ) as Activity["waiting"],
    outcomes: outcomes.flatMap(({ day, verdict, history, count }) => {
      const label = trainingLabel(history)?.label;
      return label && day >= iso(since).slice(0, day.length) ? { verdict, label, count } : [];
    }),
    undelivered: unsent
      ? { count: unsent.count, oldest: iso(unsent.at), problem: unsent.problem ?? undefined }
      : { count: 0 },
  };
}
