// AssemblyScript. Counts a text's words or its hashed 1–5-grams, and credits weights back to its symbols.
// Entries are in the order in which they first occur, and the n-grams that start at one symbol come shortest first.

import { MAX_NGRAM_BITS, MAX_NGRAM_ORDER } from "../limits";
import { HASH_SEED, hashStep } from "./hash";

/** 16 bits for each n-gram bucket, or 32 for each word. All zero between calls. */
const TALLIES = memory.data(2 << MAX_NGRAM_BITS, 64);

/** Gives where the next new bucket goes. Whether this one is new is a coin toss to the processor, so there is no branch on it. */
function tally(bucket: u32, next: usize): usize {
  const seen = u32(load<u16>(bucket << 1, TALLIES));
  store<u16>(bucket << 1, seen + 1, TALLIES);
  store<u32>(next, bucket);
  return next + (((seen - 1) >> 31) << 2);
}

/** Writes each distinct bucket to `indices`, and how often it occurs to `counts`. Returns their number. */
export function countNgrams(symbols: usize, length: usize, shift: u32, indices: usize, counts: usize): usize {
  const end = symbols + (length << 2);
  let next = indices;
  let start = symbols;
  for (; start + 4 * MAX_NGRAM_ORDER <= end; start += 4) {
    const first = hashStep(HASH_SEED, load<u32>(start));
    const second = hashStep(first, load<u32>(start, 4));
    const third = hashStep(second, load<u32>(start, 8));
    const fourth = hashStep(third, load<u32>(start, 12));
    const fifth = hashStep(fourth, load<u32>(start, 16));
    next = tally(first >> shift, next);
    next = tally(second >> shift, next);
    next = tally(third >> shift, next);
    next = tally(fourth >> shift, next);
    next = tally(fifth >> shift, next);
  }
  for (; start < end; start += 4) {
    for (let at = start, hash = HASH_SEED; at < end; at += 4) {
      hash = hashStep(hash, load<u32>(at));
      next = tally(hash >> shift, next);
    }
  }
  for (let at: usize = 0; at < next - indices; at += 4) {
    const slot = load<u32>(indices + at) << 1;
    store<u32>(counts + at, load<u16>(slot, TALLIES));
    store<u16>(slot, 0, TALLIES);
  }
  return (next - indices) >> 2;
}

function shareOf(bucket: u32, shares: usize): f32 {
  return load<f32>(shares + (u32(load<u16>(bucket << 1, TALLIES)) << 2));
}

/** Divides each entry's contribution among its occurrences, and credits each of those to the symbol in its middle. */
export function creditNgrams(
  symbols: usize,
  length: usize,
  shift: u32,
  size: usize,
  indices: usize,
  counts: usize,
  shares: usize,
  credits: usize,
): void {
  for (let at: usize = 0; at < size << 2; at += 16)
    v128.store(shares + at, f32x4.div(v128.load(shares + at), f32x4.convert_i32x4_s(v128.load(counts + at))));
  for (let entry: usize = 0; entry < size; entry++) store<u16>(load<u32>(indices + (entry << 2)) << 1, entry, TALLIES);
  // What is owed to this symbol and to the next by n-grams that started earlier.
  let here: f32 = 0;
  let next: f32 = 0;
  for (let i: usize = 0; i < length; i++) {
    const at = symbols + (i << 2);
    const orders = length - i;
    const first = hashStep(HASH_SEED, load<u32>(at));
    const second = hashStep(first, load<u32>(at, 4));
    const third = hashStep(second, load<u32>(at, 8));
    const fourth = hashStep(third, load<u32>(at, 12));
    store<f32>(credits + (i << 2), here + shareOf(first >> shift, shares));
    here = next;
    next = 0;
    if (orders > 1) here += shareOf(second >> shift, shares);
    if (orders > 2) here += shareOf(third >> shift, shares);
    if (orders > 3) next = shareOf(fourth >> shift, shares);
    if (orders > 4) next += shareOf(hashStep(fourth, load<u32>(at, 16)) >> shift, shares);
  }
  for (let at = indices; at < indices + (size << 2); at += 4) store<u16>(load<u32>(at) << 1, 0, TALLIES);
}

/** As `indexOf` in shared/features/vocabulary.ts. */
export function wordIndex(hash: u32, vocabulary: usize, mask: u32): i32 {
  let slot = hash & mask;
  // Until the slot is empty or has the hash, with one branch for both.
  while (min(load<u32>(vocabulary + (slot << 3), 4), load<u32>(vocabulary + (slot << 3)) ^ hash) !== 0)
    slot = (slot + 1) & mask;
  return load<i32>(vocabulary + (slot << 3), 4) - 1;
}

/** As `countNgrams`, for the hashes that are in the vocabulary. Writes each hash's entry, or -1, to `occurrences`. */
export function countWords(
  hashes: usize,
  length: usize,
  vocabulary: usize,
  mask: u32,
  occurrences: usize,
  indices: usize,
  counts: usize,
): usize {
  for (let at: usize = 0; at < length << 2; at += 4)
    store<i32>(occurrences + at, wordIndex(load<u32>(hashes + at), vocabulary, mask));
  // Word w is tallied at w + 1, so that the unknown ones need no branch.
  store<u32>(TALLIES, 1);
  let next = indices;
  for (let at = occurrences; at < occurrences + (length << 2); at += 4) {
    const slot = (load<i32>(at) + 1) << 2;
    const seen = load<u32>(slot, TALLIES);
    store<u32>(slot, seen + 1, TALLIES);
    store<u32>(next, load<i32>(at));
    next += ((seen - 1) >> 31) << 2;
  }
  store<i32>(TALLIES, -1);
  for (let at: usize = 0; at < next - indices; at += 4) {
    const slot = (load<i32>(indices + at) + 1) << 2;
    store<u32>(counts + at, load<u32>(slot, TALLIES));
    store<u32>(slot, at >> 2, TALLIES);
  }
  for (let at = occurrences; at < occurrences + (length << 2); at += 4)
    store<i32>(at, load<i32>((load<i32>(at) + 1) << 2, TALLIES));
  for (let at = indices; at < next; at += 4) store<u32>((load<i32>(at) + 1) << 2, 0, TALLIES);
  store<u32>(TALLIES, 0);
  return (next - indices) >> 2;
}

const TABLED_COUNTS: u32 = 256;
const LOG_FREQUENCIES = memory.data(4 * TABLED_COUNTS, 16);
for (let count: u32 = 1; count < TABLED_COUNTS; count++)
  store<f32>(count << 2, f32(1 + Math.log(count)), LOG_FREQUENCIES);

/** value = factor · (1 + ln count) */
export function logFrequencies(size: usize, counts: usize, factor: f64, values: usize): void {
  for (let at: usize = 0; at < size << 2; at += 4) {
    const count = load<u32>(counts + at);
    const frequency = count < TABLED_COUNTS ? f64(load<f32>(count << 2, LOG_FREQUENCIES)) : 1 + Math.log(count);
    store<f32>(values + at, f32(factor * frequency));
  }
}
