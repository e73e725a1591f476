// What `chars` and `surface` share: which part of a long text is read, and its hashed 1–5-grams.

import type { FeatureSettings } from "../features.ts";
import { HASH_SEED, hashStep } from "../hash.ts";
import { int32s } from "../slab.ts";
import type { FeatureCounter } from "./counter.ts";
import type { Reading } from "./partition.ts";

const ORDER = 5;
const SPACE = 32;
/** Read on each side of a link. */
const LINK_CONTEXT = 100;

export interface Excerpt extends Reading {
  /** [start, end) of each stretch of the text. `symbols` has a space before each, and one at the end. */
  ranges: [number, number][];
}

/** The start, the end and the text around the links: the classic splog is a copied article with a pitch inside. */
export function excerpt(
  codes: Int32Array,
  length: number,
  linkOffsets: () => number[],
  { excerpt: sizes }: FeatureSettings,
): Excerpt {
  const partial = length > sizes.head + sizes.tail + sizes.links;
  const ranges: [number, number][] = [[0, partial ? sizes.head : length]];
  if (partial) {
    const tailStart = length - sizes.tail;
    const inner = linkOffsets().filter(
      (offset) => offset + LINK_CONTEXT > sizes.head && offset - LINK_CONTEXT < tailStart,
    );
    const chosen = Math.min(inner.length, Math.floor(sizes.links / (2 * LINK_CONTEXT)));
    const extend = (start: number, end: number): void => {
      const last = ranges[ranges.length - 1];
      if (start <= last[1]) last[1] = Math.max(last[1], end);
      else ranges.push([start, end]);
    };
    for (let i = 0; i < chosen; i++) {
      const offset = inner[Math.floor(((i + 0.5) * inner.length) / chosen)];
      extend(offset - LINK_CONTEXT, Math.min(offset + LINK_CONTEXT, tailStart));
    }
    extend(tailStart, length);
  }
  const symbols = int32s(ranges.reduce((size, [start, end]) => size + end - start + 1, 1));
  let at = 0;
  for (const [start, end] of ranges) {
    symbols[at] = SPACE;
    symbols.set(codes.subarray(start, end), at + 1);
    at += end - start + 1;
  }
  symbols[at] = SPACE;
  return { symbols, ranges, partial };
}

/** The n-grams that start at one symbol are adjacent occurrences, shortest first. */
export function countNgrams(counter: FeatureCounter, symbols: Int32Array, bits: number): FeatureCounter {
  const { length } = symbols;
  const buckets = counter.begin(ORDER * length);
  const shift = 32 - bits;
  let size = 0;
  let i = 0;
  for (; i + ORDER <= length; i++, size += ORDER) {
    const one = hashStep(HASH_SEED, symbols[i]);
    const two = hashStep(one, symbols[i + 1]);
    const three = hashStep(two, symbols[i + 2]);
    const four = hashStep(three, symbols[i + 3]);
    buckets[size] = one >>> shift;
    buckets[size + 1] = two >>> shift;
    buckets[size + 2] = three >>> shift;
    buckets[size + 3] = four >>> shift;
    buckets[size + 4] = hashStep(four, symbols[i + 4]) >>> shift;
  }
  for (; i < length; i++) {
    for (let hash = HASH_SEED, end = i; end < length; end++) {
      hash = hashStep(hash, symbols[end]);
      buckets[size++] = hash >>> shift;
    }
  }
  return counter.count(size);
}

let credits = new Float32Array(0);

/** Credits each n-gram to the symbol in its middle. The result is overwritten by the next call. */
export function creditSymbols(counter: FeatureCounter, length: number, contributions: Float32Array): Float32Array {
  const shares = counter.shareOut(contributions);
  const entries = counter.occurrences;
  if (credits.length < length) credits = new Float32Array(2 * length);
  const credit = credits.fill(0, 0, length);
  let at = 0;
  let i = 0;
  for (; i + ORDER <= length; i++, at += ORDER) {
    credit[i] += shares[entries[at]];
    credit[i + 1] += shares[entries[at + 1]] + shares[entries[at + 2]];
    credit[i + 2] += shares[entries[at + 3]] + shares[entries[at + 4]];
  }
  for (; i < length; i++) {
    for (let order = 1; i + order <= length; order++) credit[i + (order >> 1)] += shares[entries[at++]];
  }
  return credit;
}
