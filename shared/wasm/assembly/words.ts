// AssemblyScript. Looks words up, and counts them or other numbered features in the order in which they first occur.

import { MAX_ENTRIES } from "../limits";

/** A u32 for each word, after one for all unknown words. All zero between calls. */
const TALLIES = memory.data(4 * (MAX_ENTRIES + 1), 64);

/** Replaces each hash as `indexOf` in shared/features/vocabulary.ts would. */
export function findWords(hashes: usize, length: usize, vocabulary: usize, mask: u32): void {
  for (let at = hashes; at < hashes + (length << 2); at += 4) {
    const hash = load<u32>(at);
    let slot = hash & mask;
    // Until the slot is empty or has the hash, with one branch for both.
    while (min(load<u32>(vocabulary + (slot << 3), 4), load<u32>(vocabulary + (slot << 3)) ^ hash) !== 0)
      slot = (slot + 1) & mask;
    store<i32>(at, load<i32>(vocabulary + (slot << 3), 4) - 1);
  }
}

function tallyOf(word: usize): usize {
  return TALLIES + ((load<i32>(word) + 1) << 2);
}

/** Replaces each feature by its entry, but for -1. Returns the number of entries. */
export function countFeatures(occurrences: usize, length: usize, indices: usize, counts: usize): usize {
  const end = occurrences + (length << 2);
  // Unknown words start as seen, so that they need no branch.
  store<u32>(TALLIES, 1);
  let next = indices;
  for (let at = occurrences; at < end; at += 4) {
    const seen = load<u32>(tallyOf(at));
    store<u32>(tallyOf(at), seen + 1);
    store<u32>(next, load<i32>(at));
    next += usize(seen === 0) << 2;
  }
  store<i32>(TALLIES, -1);
  for (let at: usize = 0; at < next - indices; at += 4) {
    store<u32>(counts + at, load<u32>(tallyOf(indices + at)));
    store<u32>(tallyOf(indices + at), at >> 2);
  }
  for (let at = occurrences; at < end; at += 4) store<i32>(at, load<i32>(tallyOf(at)));
  for (let at = indices; at < next; at += 4) store<u32>(tallyOf(at), 0);
  store<u32>(TALLIES, 0);
  return (next - indices) >> 2;
}
