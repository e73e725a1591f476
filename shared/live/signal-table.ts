// What the live layer learns of signals. Most of them say nothing, so a bucket has a weight only once the steps of the posts
// that had it differ from the other steps beyond chance:
//   w = gain · max(0, |c| − z·σ) · sign(c) / √n,   c = Σ over its n steps of (step − mean step),   σ² = n (1 − n/N) · variance.
import type { ReadSignal } from "../features/partitions/signals.ts";

const GAIN = 1.5;
/** z */
const BEYOND_CHANCE = 3.2;
const MIN_STEPS = 5;
/** In log-odds, for all of a post's signals together. */
const MAX_TERM = 20;
/** Steps are whole numbers of this many to one log-odds, so that they come out again exactly. */
const UNITS = 100;

/** Over the N steps of posts with any signal: their count, sum and sum of squares. And the first two for each bucket. */
export interface SignalSums {
  all: [count: number, sum: number, squares: number];
  buckets: Record<number, [count: number, sum: number]>;
}

export const noSignalSums = (): SignalSums => ({ all: [0, 0, 0], buckets: {} });

/** With −1 `times`, the step is taken back. */
export function addSignalStep({ all, buckets }: SignalSums, own: number[], size: number, times: 1 | -1): void {
  if (own.length === 0) return;
  const step = Math.round(UNITS * size);
  for (const power of [0, 1, 2]) all[power] += times * step ** power;
  for (const bucket of new Set(own)) {
    const [count, sum] = buckets[bucket] ?? [0, 0];
    if (count + times === 0) delete buckets[bucket];
    else buckets[bucket] = [count + times, sum + times * step];
  }
}

function weightOf({ all: [steps, total, squares], buckets }: SignalSums, bucket: number): number {
  const [count, sum] = buckets[bucket] ?? [0, 0];
  if (count < MIN_STEPS || count === steps) return 0;
  const mean = total / steps;
  const centred = sum - count * mean;
  const spread = Math.sqrt(Math.max(0, count * (1 - count / steps) * (squares / steps - mean ** 2)));
  return (
    (GAIN * Math.sign(centred) * Math.max(0, Math.abs(centred) - BEYOND_CHANCE * spread)) / Math.sqrt(count) / UNITS
  );
}

export type WeighedSignal = Omit<ReadSignal, "buckets"> & { weight: number };

/** Those that have a weight. A number's ranges overlap, so only its strongest counts. */
export function weighSignals(signals: ReadSignal[], sums: SignalSums | undefined): WeighedSignal[] {
  if (!sums) return [];
  const weighed = signals.flatMap(({ name, value, buckets }) => {
    const weight = buckets
      .map((bucket) => weightOf(sums, bucket))
      .reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    return weight === 0 ? [] : { name, value, weight };
  });
  const share = Math.min(1, MAX_TERM / Math.abs(weighed.reduce((sum, { weight }) => sum + weight, 0)));
  return weighed.map((signal) => ({ ...signal, weight: share * signal.weight }));
}

export const totalOf = (signals: WeighedSignal[]): number => signals.reduce((sum, { weight }) => sum + weight, 0);
