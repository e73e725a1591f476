// AssemblyScript. Counts the hashed 1–5-grams of a text, and credits weights back to its symbols.
//
// N-grams are numbered by place: all the 1-grams from left to right, then the 2-grams, and so on. Of those that fall in one
// bucket, the last stands for them all, and has the vector's entry. `lasts` gives its place for each, as a u16.
// Whether a bucket has been seen is a coin toss to the processor, so nothing here branches on it.

import { MAX_NGRAM_BITS, NGRAM_ORDER } from "../limits";
import { HASH_FACTOR, HASH_SEED } from "./hash";

/** A u16 place for each bucket. Only those that a call has written are read. */
const PLACES = memory.data(2 << MAX_NGRAM_BITS, 64);

// For each set of four lanes, the shuffle that moves them to the front, and the one that moves them back.
const PACKINGS = memory.data(16 * 16, 16);
const SPREADINGS = memory.data(16 * 16, 16);

function bytesOfLane(lane: i32): i32 {
  return 0x03020100 + 0x04040404 * lane;
}

for (let lanes = 0; lanes < 16; lanes++) {
  for (let lane = 0, packed = 0; lane < 4; lane++) {
    store<i32>(16 * lanes + 4 * packed, bytesOfLane(lane), PACKINGS);
    store<i32>(16 * lanes + 4 * lane, bytesOfLane(packed), SPREADINGS);
    packed += (lanes >> lane) & 1;
  }
}

/** Writes each n-gram's bucket. `hashes` has room for one to each symbol. */
function hashNgrams(symbols: usize, length: usize, shift: i32, hashes: usize, buckets: usize): void {
  for (let at: usize = 0; at < length << 2; at += 16) v128.store(hashes + at, i32x4.splat(HASH_SEED));
  for (let last: usize = 0, next = buckets; last < min<usize>(NGRAM_ORDER, length); last++) {
    const bytes = (length - last) << 2;
    for (let at: usize = 0; at < bytes; at += 16) {
      const mixed = v128.xor(v128.load(hashes + at), v128.load(symbols + (last << 2) + at));
      const hash = i32x4.mul(mixed, i32x4.splat(HASH_FACTOR));
      v128.store(hashes + at, hash);
      v128.store(next + at, i32x4.shr_u(hash, shift));
    }
    next += bytes;
  }
}

function placeOf(bucket: usize): usize {
  return load<u32>(bucket) << 1;
}

/** Writes each n-gram's bucket, and `lasts`. */
export function findNgrams(
  symbols: usize,
  length: usize,
  shift: i32,
  ngrams: usize,
  buckets: usize,
  lasts: usize,
): void {
  hashNgrams(symbols, length, shift, lasts, buckets);
  for (let place: usize = 0, at = buckets; place < ngrams; place++, at += 4) store<u16>(placeOf(at), place, PLACES);
  v128.store(buckets + (ngrams << 2), i32x4.splat(0));
  for (let place: usize = 0; place < ngrams; place += 4) {
    const at = buckets + (place << 2);
    let found = v128.load16_lane(placeOf(at), i32x4.splat(0), 0, PLACES);
    found = v128.load16_lane(placeOf(at + 4), found, 1, PLACES);
    found = v128.load16_lane(placeOf(at + 8), found, 2, PLACES);
    found = v128.load16_lane(placeOf(at + 12), found, 3, PLACES);
    v128.store64_lane(lasts + (place << 1), found, 0);
  }
}

/** Of a list with 32 bits for each n-gram, writes to `kept` those of the n-grams that have entries. Returns their number. */
export function keepEntries(ngrams: usize, lasts: usize, list: usize, kept: usize): usize {
  store<u64>(lasts + (ngrams << 1), ~0);
  let next = kept;
  let places = i32x4(0, 1, 2, 3);
  for (let place: usize = 0; place < ngrams; place += 4) {
    const lanes = i32x4.bitmask(i32x4.eq(v128.load16x4_u(lasts + (place << 1)), places));
    v128.store(next, i8x16.swizzle(v128.load(list + (place << 2)), v128.load(lanes << 4, PACKINGS)));
    next += popcnt(lanes) << 2;
    places = i32x4.add(places, i32x4.splat(4));
  }
  return (next - kept) >> 2;
}

/** Writes how often each bucket occurs, at the place of its last n-gram. */
export function countNgrams(ngrams: usize, lasts: usize, counts: usize): void {
  memory.fill(counts, 0, ngrams << 2);
  for (let at = lasts; at < lasts + (ngrams << 1); at += 2) {
    const count = counts + (u32(load<u16>(at)) << 2);
    store<u32>(count, load<u32>(count) + 1);
  }
}

function shareAt(last: usize, shares: usize): usize {
  return shares + (u32(load<u16>(last)) << 2);
}

/** Divides each entry's f32 contribution among its n-grams, and credits each to the symbol in its middle. */
export function creditNgrams(
  length: usize,
  ngrams: usize,
  lasts: usize,
  counts: usize,
  contributions: usize,
  shares: usize,
  credits: usize,
): void {
  // Places with a count of 0 are never read.
  for (let at: usize = 0, entry = contributions; at < ngrams << 2; at += 16) {
    const four = v128.load(counts + at);
    const lanes = i32x4.bitmask(i32x4.gt_s(four, i32x4.splat(0)));
    const spread = i8x16.swizzle(v128.load(entry), v128.load(lanes << 4, SPREADINGS));
    v128.store(shares + at, f32x4.div(spread, f32x4.convert_i32x4_s(four)));
    entry += popcnt(lanes) << 2;
  }
  memory.fill(credits, 0, length << 2);
  let last = lasts;
  for (let order: usize = 1; order <= min<usize>(NGRAM_ORDER, length); order++) {
    let at = credits + ((order >> 1) << 2);
    const end = at + ((length + 1 - order) << 2);
    for (; at + 16 <= end; at += 16, last += 8) {
      let four = v128.load32_zero(shareAt(last, shares));
      four = v128.load32_lane(shareAt(last + 2, shares), four, 1);
      four = v128.load32_lane(shareAt(last + 4, shares), four, 2);
      four = v128.load32_lane(shareAt(last + 6, shares), four, 3);
      v128.store(at, f32x4.add(v128.load(at), four));
    }
    for (; at < end; at += 4, last += 2) store<f32>(at, load<f32>(at) + load<f32>(shareAt(last, shares)));
  }
}
