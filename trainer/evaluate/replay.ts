// A host's posts in time order, through the Worker's own logic, with a moderator who reads what is held and hears of mistakes.

import { decide } from "../../edge/moderation/decide.ts";
import type { Defer } from "../../edge/moderation/defer.ts";
import { giveLabel } from "../../edge/moderation/label.ts";
import { learnOnSchedule } from "../../edge/moderation/learn.ts";
import type { Filter } from "../../edge/moderation/moderation.ts";
import { migrate } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { createStore } from "../../edge/store/store.ts";
import { timeOfPost } from "../../shared/post/date.ts";
import type { Label, Post } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Advance } from "../base/progress.ts";

export interface ReplayTally {
  posts: number;
  spam: number;
  ham: number;
  held: number;
  /** Spam that was allowed, and spam that an Akismet client would have been told is not. */
  published: number;
  akismetPublished: number;
  /** Ham that was blocked. */
  blocked: number;
  /** On the wrong side of probability 0.5. */
  errors: number;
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
}

const PERIODS = 20;
const MIN_PERIOD = 50;
const MAX_MISTAKES = 100;
const MISTAKE_LENGTH = 80;

const noPosts = (): ReplayTally => ({
  posts: 0,
  spam: 0,
  ham: 0,
  held: 0,
  published: 0,
  akismetPublished: 0,
  blocked: 0,
  errors: 0,
  labels: 0,
});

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

/** Whether the moderator comes to label it. */
function tally(counts: ReplayTally, { label }: Row, result: Result): boolean {
  const { verdict, probability } = result;
  counts.posts++;
  if (verdict === "review") counts.held++;
  if (!label) return false;
  counts[label]++;
  if ((label === "spam") !== probability > 0.5) counts.errors++;
  if (label === "spam" && verdict === "allow") counts.published++;
  if (label === "spam" && !countsAsSpam(result)) counts.akismetPublished++;
  if (label === "ham" && verdict === "spam") counts.blocked++;
  const isLabelled = verdict !== (label === "spam" ? "spam" : "allow");
  if (isLabelled) counts.labels++;
  return isLabelled;
}

/** The moderator looks in after every `lag` posts. */
export async function replay(filter: Filter, rows: Row[], lag: number, advance: Advance): Promise<Replayed> {
  const deferred: Parameters<Defer>[0][] = [];
  const driver = new SqliteDriver(":memory:");
  await migrate(driver);
  const moderation = {
    ...filter,
    store: createStore(driver),
    defer: (work: (typeof deferred)[0]) => void deferred.push(work),
  };
  // As in a Worker that has settled in after its deploy.
  await learnOnSchedule(filter, moderation.store);
  const periodLength = Math.max(MIN_PERIOD, Math.ceil(rows.length / PERIODS));
  const total = noPosts();
  const periods: Period[] = [];
  const mistakes: Mistake[] = [];
  for (let start = 0; start < rows.length; start += lag) {
    const some = rows.slice(start, start + lag);
    // Nothing here reads the log.
    const decided = await decide(moderation, some, { log: false });
    for (const [i, row] of some.entries()) {
      if ((start + i) % periodLength === 0) periods.push({ from: dayOf(row), ...noPosts() });
      const { verdict, probability } = decided[i].result;
      const { id, date, label, title = "", content } = row;
      const isWrong = label === "ham" ? verdict === "spam" : label === "spam" && verdict === "allow";
      if (isWrong && total[label === "ham" ? "blocked" : "published"] < MAX_MISTAKES)
        mistakes.push({
          id,
          date,
          label,
          probability,
          text: `${title} ${content}`.trim().slice(0, MISTAKE_LENGTH).toWellFormed(),
        });
      tally(periods[periods.length - 1], row, decided[i].result);
      if (tally(total, row, decided[i].result))
        await giveLabel(moderation, { post: row, label: row.label as Label, source: "moderator", via: "direct" });
    }
    for (const work of deferred.splice(0)) await work();
    advance(some.length);
  }
  return { total, periods, mistakes };
}
