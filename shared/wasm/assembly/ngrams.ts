// AssemblyScript. Counts the hashed 1–5-grams of a text, and credits weights back to its symbols. An occurrence is the
// u16 number of its entry. The n-grams that start at one symbol are adjacent occurrences, shortest first.

import { MAX_NGRAM_BITS } from "../limits";
import { HASH_SEED, hashStep } from "./hash";

/** A u16 for each bucket: its entry + 1. All zero between calls. */
const ENTRIES = memory.data(2 << MAX_NGRAM_BITS, 64);

/** Gives the new number of entries. Whether a bucket is new is a coin toss to the processor, so there is no branch on it. */
function note(bucket: u32, occurrence: usize, indices: usize, size: u32): u32 {
  // An empty slot wraps round to the largest number.
  const entry = min(size, u32(load<u16>(bucket << 1, ENTRIES)) - 1);
  store<u16>(bucket << 1, entry + 1, ENTRIES);
  store<u16>(occurrence, entry);
  store<u32>(indices + (size << 2), bucket);
  return size + u32(entry === size);
}

/** Writes each distinct bucket to `indices`, and returns their number. */
export function findNgrams(symbols: usize, length: usize, shift: u32, occurrences: usize, indices: usize): u32 {
  const end = symbols + (length << 2);
  let size: u32 = 0;
  let next = occurrences;
  let start = symbols;
  for (; start + 20 <= end; start += 4, next += 10) {
    let hash = hashStep(HASH_SEED, load<u32>(start));
    size = note(hash >> shift, next, indices, size);
    hash = hashStep(hash, load<u32>(start, 4));
    size = note(hash >> shift, next + 2, indices, size);
    hash = hashStep(hash, load<u32>(start, 8));
    size = note(hash >> shift, next + 4, indices, size);
    hash = hashStep(hash, load<u32>(start, 12));
    size = note(hash >> shift, next + 6, indices, size);
    hash = hashStep(hash, load<u32>(start, 16));
    size = note(hash >> shift, next + 8, indices, size);
  }
  for (; start < end; start += 4) {
    for (let at = start, hash = HASH_SEED; at < end; at += 4, next += 2) {
      hash = hashStep(hash, load<u32>(at));
      size = note(hash >> shift, next, indices, size);
    }
  }
  for (let at = indices; at < indices + (size << 2); at += 4) store<u16>(load<u32>(at) << 1, 0, ENTRIES);
  return size;
}

export function countOccurrences(length: usize, occurrences: usize, size: usize, counts: usize): void {
  memory.fill(counts, 0, size << 2);
  for (let at = occurrences; at < occurrences + (length << 1); at += 2) {
    const count = counts + (u32(load<u16>(at)) << 2);
    store<u32>(count, load<u32>(count) + 1);
  }
}

function shareAt(occurrence: usize, shares: usize): f32 {
  return load<f32>(shares + (u32(load<u16>(occurrence)) << 2));
}

/** Divides each of `size` f32 `shares` among its occurrences, and credits each to the symbol in its middle. */
export function creditNgrams(
  length: usize,
  occurrences: usize,
  size: usize,
  counts: usize,
  shares: usize,
  credits: usize,
): void {
  for (let at: usize = 0; at < size << 2; at += 16)
    v128.store(shares + at, f32x4.div(v128.load(shares + at), f32x4.convert_i32x4_s(v128.load(counts + at))));
  // What is owed to this symbol and to the next by n-grams that started earlier.
  let here: f32 = 0;
  let next: f32 = 0;
  for (let i: usize = 0, at = occurrences; i < length; i++) {
    const orders = min<usize>(5, length - i);
    store<f32>(credits + (i << 2), here + shareAt(at, shares));
    here = next;
    next = 0;
    if (orders > 1) here += shareAt(at + 2, shares);
    if (orders > 2) here += shareAt(at + 4, shares);
    if (orders > 3) next = shareAt(at + 6, shares);
    if (orders > 4) next += shareAt(at + 8, shares);
    at += orders << 1;
  }
}
