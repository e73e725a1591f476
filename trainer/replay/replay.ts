// A host's posts in time order, through the server in this process, with a moderator and with retraining.

import { join } from "node:path";
import type { ModelOf } from "../../edge/moderation/moderation.ts";
import type { Config } from "../../edge/settings/config.ts";
import { HOUR } from "../../shared/base/time.ts";
import type { Model } from "../../shared/model/load.ts";
import { loadModel } from "../../shared/model/load.ts";
import { timeOfPost } from "../../shared/post/date.ts";
import type { Post } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Result } from "../../shared/scoring/result.ts";
import { readModel } from "../base/model-file.ts";
import { replaceFile, temporaryFolder } from "../base/output.ts";
import type { Advance } from "../base/progress.ts";
import type { VerdictCounts } from "../base/verdict-counts.ts";
import { addVerdict, countVerdicts, outcomeOf } from "../base/verdict-counts.ts";
import { addToCorpus } from "../corpus/corpus-file.ts";
import { retrain } from "../retrain/retrain.ts";
import { startInProcess } from "./in-process.ts";
import type { SimulatedModerator } from "./moderators.ts";

export interface ReplayTally extends VerdictCounts {
  /** Given by the moderator. */
  labels: number;
}

export interface Period extends ReplayTally {
  /** Its first post's day in UTC, if it has one. */
  from?: string;
}

/** Ham that was blocked, or spam that was published. */
export interface Mistake extends Pick<Row, "id" | "date" | "label"> {
  probability: number;
  text: string;
}

export interface Replayed {
  total: ReplayTally;
  /** The first few of each kind. */
  mistakes: Mistake[];
  periods: Period[];
  /** Each time that `retrain` ran, and after how many posts. */
  retrainings: { after: number; replaced: boolean; text: string }[];
}

export interface ReplayPlan {
  config: Config;
  /** The first model's file, the posts that it learnt from, and the models that other arms name. */
  modelText: string;
  history: Row[];
  others: ModelOf;
  moderator: SimulatedModerator;
  /** In posts: how often the moderator looks in, and how often `retrain` runs, if at all. */
  lag: number;
  retrainEvery: number;
  threads: number;
}

const PERIODS = 20;
const MIN_PERIOD = 50;
const MAX_MISTAKES = 100;
const MISTAKE_LENGTH = 80;

const noPosts = (): ReplayTally => ({ ...countVerdicts([]), labels: 0 });

function dayOf(post: Post): string | undefined {
  const time = timeOfPost(post);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().split("T")[0];
}

/** A post with no date stays after the one before it. */
export function inTimeOrder(rows: Row[]): { rows: Row[]; undated: number } {
  let [previous, undated] = [0, 0];
  const timed = rows.map((row) => {
    const time = timeOfPost(row);
    if (Number.isNaN(time)) undated++;
    else previous = time;
    return { row, time: previous };
  });
  return { rows: timed.sort((a, b) => a.time - b.time).map(({ row }) => row), undated };
}

function tally(counts: ReplayTally, { label }: Row, result: Result, isLabelled: boolean): void {
  addVerdict(counts, label, result);
  if (isLabelled) counts.labels++;
}

function mistakeOf({ id, date, label, title = "", content }: Row, { probability }: Result): Mistake {
  return { id, date, label, probability, text: `${title} ${content}`.trim().slice(0, MISTAKE_LENGTH).toWellFormed() };
}

/** A post with no date comes five minutes after the one before. */
function arrivals(rows: Row[]): number[] {
  let time = rows.map((row) => timeOfPost(row)).find((one) => one > 0) ?? 0;
  return rows.map((row) => {
    time = Number.isNaN(timeOfPost(row)) ? time + HOUR / 12 : Math.max(time, timeOfPost(row));
    return time;
  });
}

export async function replay(rows: Row[], plan: ReplayPlan, advance: Advance): Promise<Replayed> {
  const { lag, retrainEvery, moderator, threads } = plan;
  const folder = temporaryFolder();
  const files = { corpus: join(folder, "corpus.jsonl"), model: join(folder, "model.json") };
  await replaceFile(files.model, () => plan.modelText);
  await addToCorpus(files.corpus, { rows: plan.history, erasures: [] }, undefined);
  const withMain =
    (main: Model): ModelOf =>
    (name) =>
      name === undefined ? main : plan.others(name);
  const times = arrivals(rows);
  const host = await startInProcess(plan.config, withMain(loadModel(JSON.parse(plan.modelText))), times[0]);
  const periodLength = Math.max(MIN_PERIOD, Math.ceil(rows.length / PERIODS));
  const replayed: Replayed = { total: noPosts(), periods: [], mistakes: [], retrainings: [] };
  const { total, periods, mistakes, retrainings } = replayed;
  for (let start = 0; start < rows.length; start += lag) {
    if (retrainEvery > 0 && start - (retrainings.at(-1)?.after ?? 0) >= retrainEvery) {
      const outcome = await retrain(host.server, { ...files, now: host.now(), threads, tell: () => {} });
      retrainings.push({ after: start, ...outcome });
      if (outcome.replaced) await host.useModels(withMain(await readModel(files.model)));
    }
    const labels = [];
    for (const [i, row] of rows.slice(start, start + lag).entries()) {
      if ((start + i) % periodLength === 0) periods.push({ from: dayOf(row), ...noPosts() });
      const result = await host.score(row, times[start + i]);
      const label = moderator(row, result.verdict, start + i);
      if (label) labels.push({ decision: result.decision, post: row, label });
      const outcome = outcomeOf(row.label, result.verdict);
      if (outcome && outcome !== "held" && total[outcome] < MAX_MISTAKES) mistakes.push(mistakeOf(row, result));
      for (const counts of [periods[periods.length - 1], total]) tally(counts, row, result, label !== undefined);
      advance(1);
    }
    await host.label(labels);
  }
  return replayed;
}
