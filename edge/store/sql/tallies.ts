// Counts of posts and labels, for the lists' sizes, Home and the comparison of the arms.
import sql from "sql-template-tag";
import { HOUR } from "../../../shared/base/time.ts";
import { AFTER_ALL_IDS, idAt, timeOf } from "../decision-id.ts";
import type { Driver } from "../driver.ts";
import type {
  Activity,
  LabelledTally,
  ListCounts,
  LoggedTally,
  Tallies,
  WaitingCounts,
  WaitingList,
} from "../reports.ts";
import { countOf } from "../reports.ts";
import { ARMS_COUNTED, byArms, countByArms } from "./parts/counts.ts";
import { firstVerdict } from "./parts/label-changes.ts";
import { IN_FORCE, TRAINS } from "./parts/label-state.ts";
import { fromRow, iso } from "./parts/rows.ts";
import { setState } from "./parts/state.ts";

/** Each list's size, and when its first post came: as a decision's id, or as a time. */
async function readWaiting(db: Driver): Promise<Activity["waiting"]> {
  const inList = (name: WaitingList) =>
    sql`json_array(total(waits_in = ${name}), min(id) FILTER (WHERE waits_in = ${name}))`;
  const [row] = await db.query<
    Record<WaitingList, string>
  >(sql`SELECT ${inList("held")} AS held, ${inList("sample")} AS sample,
      (SELECT json_array(count(*), min(+at)) FROM labels INDEXED BY labels_waiting WHERE waits) AS proposed
    FROM decisions INDEXED BY decisions_waiting WHERE waits_in IS NOT NULL`);
  const waitingIn = (name: WaitingList) => {
    const [count, first]: [number, string | number | null] = JSON.parse(row[name]);
    return { count, oldest: first === null ? undefined : iso(typeof first === "string" ? timeOf(first) : first) };
  };
  return { held: waitingIn("held"), sample: waitingIn("sample"), proposed: waitingIn("proposed") };
}

export async function waitingCounts(db: Driver): Promise<WaitingCounts> {
  const { held, sample, proposed } = await readWaiting(db);
  return { held: held.count, sample: sample.count, proposed: proposed.count };
}

export async function listCounts(db: Driver): Promise<ListCounts> {
  const [logged] = await db.query<Omit<ListCounts, WaitingList>>(sql`SELECT total(logged * (verdict = 'spam')) AS spam,
    total(logged * (verdict = 'allow')) AS allow, total(logged) AS "all" FROM hourly_counts`);
  return { ...(await waitingCounts(db)), ...logged };
}

const COUNTED_EVERY = 600_000;

export async function countArmsIfDue(db: Driver, now: number): Promise<void> {
  const isDue = sql`${ARMS_COUNTED} < ${idAt(now - COUNTED_EVERY)}`;
  await db.batch([
    countByArms(sql`id > iif(${isDue}, ${ARMS_COUNTED}, ${AFTER_ALL_IDS}) AND id <= ${idAt(now)}`),
    setState("arms counted", undefined, idAt(now), isDue),
  ]);
}

export async function readArmCounts(db: Driver): Promise<LoggedTally[]> {
  const rows = await db.query<{ first_id: string; last_id: string }>(sql`SELECT experiment, lineup, verdict, stances,
      sum(count) AS count, min(first_id) AS first_id, max(last_id) AS last_id
    FROM (SELECT * FROM arm_counts UNION ALL ${byArms(sql`id > ${ARMS_COUNTED}`)}) GROUP BY 1, 2, 3, 4`);
  return rows.map(({ first_id, last_id, ...row }) => ({
    ...fromRow<LoggedTally>(row, ["lineup", "stances"]),
    first: timeOf(first_id),
    last: timeOf(last_id),
  }));
}

export async function readActivity(db: Driver, since: number): Promise<Activity> {
  const [hours, [corrections], [unsent]] = (await db.batch([
    sql`SELECT hour, total(scored * (verdict = 'allow')) AS allow, total(scored * (verdict = 'review')) AS review,
      total(scored * (verdict = 'spam')) AS spam FROM hourly_counts WHERE hour >= ${Math.floor(since / HOUR)} GROUP BY 1`,
    // A label that came with a post alone, and ahead of its log write or after its pruning, knows no verdict.
    sql`SELECT total(outcome = 'spam ham') AS hamBlocked, total(outcome = 'allow spam') AS spamPublished,
        total(outcome = 'review ham') AS heldHam, total(outcome = 'review spam') AS heldSpam, count(*) AS labelled
      FROM (SELECT coalesce(verdict, ${firstVerdict(sql`copy.post_key`)},
          (SELECT max(verdict) FROM labels WHERE post_key = copy.post_key)) || ' ' || label AS outcome
        FROM labels AS copy WHERE ${IN_FORCE} AND at >= ${since} LIMIT -1 OFFSET 0)`,
    sql`SELECT count(*) AS count, min(at) AS oldest, max(problem) AS problem FROM (SELECT at, problem FROM outbox ORDER BY place LIMIT 1000)`,
  ])) as [(Omit<Activity["hours"][0], "hour"> & { hour: number })[], [Activity["corrections"]], [object]];
  const { oldest, ...undelivered } = fromRow<{ count: number; oldest?: number; problem?: string }>(unsent);
  return {
    hours: hours.map((counts) => ({ ...counts, hour: iso(counts.hour * HOUR) })),
    waiting: await readWaiting(db),
    corrections,
    undelivered: { ...undelivered, oldest: oldest === undefined ? undefined : iso(oldest) },
  };
}

const IS_SAMPLED = sql`(via = 'queue' AND NOT undone AND weight IS NOT NULL)`;
const IS_DISPUTED = sql`(instr(stances, 'spam"') AND (instr(stances, ':"allow"') OR instr(stances, ':"lean-ham"')))`;

interface LabelledPosts extends Pick<LabelledTally, "label" | "count"> {
  /** How they were judged and sampled, if that was in this experiment. A disputed post comes by itself. */
  sample?: Omit<LabelledTally, "label" | "count">;
  dispute?: { seq: number; day: string; writer: string };
  inOthers: number;
  byWriter: number;
}

export async function readTallies(db: Driver, experiment: string): Promise<Tallies> {
  // Beside min(), SQLite takes the other columns from the row that has it: the post's first label from the queue.
  const rows = await db.query<object>(sql`SELECT label, inOthers, byWriter, count(*) AS count,
      iif(first, json_patch('{}', json_object('lineup', json(lineup), 'verdict', verdict, 'stances', json(stances), 'weight', weight)), NULL) AS sample,
      iif(first AND ${IS_DISPUTED}, json_object('seq', first, 'day', date(at / 1000, 'unixepoch'), 'writer', writer), NULL) AS dispute
    FROM (
      SELECT min(iif(${IS_SAMPLED} AND experiment = ${experiment}, seq, NULL)) AS first, lineup, verdict, stances, weight, at, writer,
        group_concat(label) FILTER (WHERE ${TRAINS}) AS label, total(stands AND via = 'writer') AS byWriter,
        total(${IS_SAMPLED} AND experiment != ${experiment}) > 0 AS inOthers
      FROM labels GROUP BY post_key
    ) WHERE label IS NOT NULL GROUP BY 1, 2, 3, 5, 6`);
  const posts = rows.map((row) => fromRow<LabelledPosts>(row, ["sample", "dispute"]));
  const labelled = posts.flatMap(({ sample, label, count, dispute }) =>
    sample ? { ...sample, label, count, dispute } : [],
  );
  const unsampled = posts.filter(({ sample, inOthers }) => !sample && !inOthers);
  const wholeWriter = countOf(unsampled.filter(({ byWriter }) => byWriter));
  return {
    logged: (await readArmCounts(db)).filter((tally) => tally.experiment === experiment),
    labelled,
    disputes: labelled
      .flatMap(({ dispute, ...tally }) => (dispute ? { ...tally, ...dispute } : []))
      .sort((a, b) => a.seq - b.seq),
    leftOut: {
      notSampled: countOf(unsampled) - wholeWriter,
      wholeWriter,
      otherExperiment: countOf(posts.filter(({ inOthers }) => inOthers)),
    },
  };
}
