import type { Estimate } from "../../shared/statistics.ts";
import { range, seededRandom } from "../random.ts";

export interface Ranked {
  spam: boolean;
  logOdds: number;
}

export type Point = [x: number, y: number];

/** False-positive rate against recall, from the highest threshold down. `sorted` is highest first; `weights` count each post. */
function rocOf(sorted: Ranked[], weights?: number[]): Point[] {
  const counts: Point[] = [[0, 0]];
  let [ham, spam] = [0, 0];
  sorted.forEach((post, i) => {
    if (post.spam) spam += weights?.[i] ?? 1;
    else ham += weights?.[i] ?? 1;
    if (sorted[i + 1]?.logOdds !== post.logOdds) counts.push([ham, spam]);
  });
  return counts.map(([x, y]) => [x / ham, y / spam]);
}

const highestFirst = <T extends Ranked>(posts: T[]): T[] => posts.toSorted((a, b) => b.logOdds - a.logOdds);
const area = (curve: Point[]): number =>
  curve.reduce((sum, [x, y], i) => (i ? sum + ((x - curve[i - 1][0]) * (y + curve[i - 1][1])) / 2 : 0), 0);
const recallAtOnePercent = (curve: Point[]): number => curve.findLast(([x]) => x <= 0.01)?.[1] ?? Number.NaN;

export const roc = (posts: Ranked[]): Point[] => rocOf(highestFirst(posts));

/** The chance that a spam post outscores a ham post, ties counting half. NaN without both classes. */
export const areaUnderCurve = (posts: Ranked[]): number => Math.min(1, area(roc(posts)));

const RESAMPLES = 200;

/** With 95% intervals from a bootstrap over whole writers, whose posts are not independent. Needs both classes. */
export function rankingQuality(posts: (Ranked & { writer?: string })[]): {
  auc: Estimate;
  recallAt1PercentFpr: Estimate;
} {
  const sorted = highestFirst(posts);
  const numbers = new Map<string, number>();
  const writers = sorted.map(({ writer }, i) => {
    const key = writer ?? String(i);
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  });
  const random = seededRandom(1);
  const samples = range(RESAMPLES).map(() => {
    const draws: number[] = Array(numbers.size).fill(0);
    for (let draw = 0; draw < draws.length; draw++) draws[Math.floor(random() * draws.length)]++;
    const curve = rocOf(
      sorted,
      writers.map((writer) => draws[writer]),
    );
    return [area(curve), recallAtOnePercent(curve)];
  });
  const whole = rocOf(sorted);
  const [auc, recallAt1PercentFpr] = [area(whole), recallAtOnePercent(whole)].map((value, which) => {
    const values = samples
      .map((sample) => sample[which])
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    const at = (share: number): number => values[Math.floor(share * values.length)];
    return { value, low: Math.min(value, at(0.025)), high: Math.max(value, at(0.975)) };
  });
  return { auc, recallAt1PercentFpr };
}
