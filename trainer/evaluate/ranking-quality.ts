import type { Estimate } from "../../shared/base/statistics.ts";
import { range } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import type { Ranked } from "../linear/roc.ts";
import { area, highestFirst, recallAtOnePercent, rocOf } from "../linear/roc.ts";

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
