// AssemblyScript. Counts the hashed 1–5-grams of a text, and credits weights back to its symbols.
// All arguments but `length` and `shift` are addresses. The n-grams that start at one symbol are
// adjacent occurrences, shortest first. The hash is `hashStep` of shared/base/hash.ts.

const ORDER: usize = 5;
const HASH_SEED: u32 = 0x811c9dc5;

/**
 * Writes each distinct bucket to `indices`, how often it occurs to `counts`, and each occurrence's entry
 * to `entries`. `table` is a u16 for each bucket, zero before and after. Returns the number of buckets.
 */
export function count(
  symbols: usize,
  length: usize,
  shift: u32,
  table: usize,
  entries: usize,
  indices: usize,
  counts: usize,
): usize {
  const end = symbols + (length << 2);
  let last = entries;
  for (let start = symbols; start < end; start += 4) {
    const stop = min(end, start + (ORDER << 2));
    for (let at = start, hash = HASH_SEED; at < stop; at += 4, last += 4) {
      hash = (hash ^ load<u32>(at)) * 0x9e3779b1;
      store<u32>(last, hash >> shift);
    }
  }
  // Whether a bucket is new is a coin toss to the processor, so there is no branch on it.
  let next = indices;
  for (let at = entries; at < last; at += 4) {
    const bucket = load<u32>(at);
    const seen = u32(load<u16>(table + (bucket << 1)));
    store<u16>(table + (bucket << 1), seen + 1);
    store<u32>(next, bucket);
    next += ((seen - 1) >> 31) << 2;
  }
  const size = (next - indices) >> 2;
  for (let entry: usize = 0; entry < size; entry++) {
    const slot = table + (load<u32>(indices + (entry << 2)) << 1);
    store<u32>(counts + (entry << 2), load<u16>(slot));
    store<u16>(slot, entry);
  }
  for (let at = entries; at < last; at += 4) store<u32>(at, load<u16>(table + (load<u32>(at) << 1)));
  for (let at = indices; at < next; at += 4) store<u16>(table + (load<u32>(at) << 1), 0);
  return size;
}

function shareAt(occurrence: usize, shares: usize): f32 {
  return load<f32>(shares + (load<u32>(occurrence) << 2));
}

/** Divides each of `size` f32 `shares` among its occurrences, and credits each to the symbol in its middle. */
export function credit(length: usize, size: usize, entries: usize, counts: usize, shares: usize, credits: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    v128.store(shares + at, f32x4.div(v128.load(shares + at), f32x4.convert_i32x4_s(v128.load(counts + at))));
  }
  // What is owed to this symbol and to the next by n-grams that started earlier.
  let here: f32 = 0;
  let next: f32 = 0;
  for (let i: usize = 0, at = entries; i < length; i++) {
    const orders = min(ORDER, length - i);
    store<f32>(credits + (i << 2), here + shareAt(at, shares));
    here = next;
    next = 0;
    if (orders > 1) here += shareAt(at + 4, shares);
    if (orders > 2) here += shareAt(at + 8, shares);
    if (orders > 3) next = shareAt(at + 12, shares);
    if (orders > 4) next += shareAt(at + 16, shares);
    at += orders << 2;
  }
}
