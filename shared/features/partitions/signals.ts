// What the host knows of a post beside its text, such as its account's age. Saved models and lessons depend on the buckets.
import { hashText } from "../../base/hash.ts";
import type { Post, Signal } from "../../post/post.ts";
import { anonymisedSignals } from "../../post/subjects.ts";
import { CountedVector } from "../counter.ts";
import type { Partition, Reading } from "../partition.ts";

const SIGNAL_BUCKETS = 8191;
/** A number counts by its order of magnitude, in ranges of so many doublings. The wide ones are learnt from fewer labels. */
const RANGES = [1, 3, 8];

export interface ReadSignal {
  name: string;
  value: Signal;
  buckets: number[];
}

const BOOLEANS: Record<string, string> = { true: "1", false: "0" };

/** A spreadsheet gives a number or a boolean as text, with commas between thousands or before the decimals. */
export function numberIn(value: Signal): number | undefined {
  const typed = String(value).trim().toLowerCase();
  const text = Object.hasOwn(BOOLEANS, typed)
    ? BOOLEANS[typed]
    : /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(typed)
      ? typed.replaceAll(",", "")
      : typed.replace(",", ".");
  return /^-?\d+(?:\.\d+)?(?:e[-+]?\d{1,2})?$/.test(text) ? Number(text) : undefined;
}

function termsOf(value: Signal): string[] {
  const number = numberIn(value);
  if (!number) return [number === 0 ? "0" : String(value).trim().toLowerCase()];
  const ranges = RANGES.map(
    (width) => `${Math.sign(number)} ${width} ${Math.floor(Math.log2(Math.abs(number)) / width)}`,
  );
  // A whole number may be an id, such as a network's.
  return Number.isInteger(number) ? [...ranges, String(number)] : ranges;
}

export function readSignals({ signals }: Post): ReadSignal[] {
  return Object.entries(anonymisedSignals(signals) ?? {}).map(([name, value]) => ({
    name,
    value,
    buckets: termsOf(value).map((term) => (hashText(`${name.toLowerCase()}\0${term}`) >>> 1) % SIGNAL_BUCKETS),
  }));
}

interface SignalReading extends Reading {
  read: ReadSignal[];
}

export const signals: Partition<SignalReading, CountedVector> = {
  name: "signals",
  scaling: "naive-bayes",
  unitLength: false,
  dimensions: () => SIGNAL_BUCKETS,
  read({ post }, settings, workspace) {
    const read = readSignals(post).filter(({ name }) => settings.signals.includes(name.toLowerCase()));
    const buckets = read.flatMap((signal) => signal.buckets);
    const symbols = workspace.blankInt32s(buckets.length);
    symbols.set(buckets);
    return { symbols, read };
  },
  vectorize: (buckets, _, workspace) => CountedVector.ofPresences(buckets, workspace),
  explain({ read }, vector, contributions, credits) {
    let place = 0;
    for (const { name, value, buckets } of read) {
      const weight = buckets.reduce((sum) => sum + vector.shareOf(place++, contributions), 0);
      credits.signals.push({ name, value, weight });
    }
  },
};
