// AssemblyScript. Turns what a view's characters were credited with into credits for its links and tokens. All are f32.

import { MARKUP } from "../../base/text-flags";
import { total } from "./linear";

/** Adds the credit of each character of the clean text to that of its origin in the surface. */
export function creditOrigins(letters: usize, origins: usize, length: usize, characters: usize): void {
  for (let at: usize = 0; at < length << 2; at += 4) {
    const origin = characters + (load<u32>(origins + at) << 2);
    store<f32>(origin, load<f32>(origin) + load<f32>(letters + at));
  }
}

/** Takes the credits of characters [start, end), and returns their sum. */
export function takeCredits(characters: usize, start: usize, end: usize): f32 {
  let sums = f32x4.splat(0);
  for (let at = start; at < end; at += 4) {
    const four = v128.load(characters + (at << 2));
    const isInside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(i32(end - at)));
    sums = f32x4.add(sums, v128.and(four, isInside));
    v128.store(characters + (at << 2), v128.andnot(four, isInside));
  }
  return total(sums);
}

/** Moves each word's credits to its first token. */
export function sumByWord(tokens: usize, count: usize, firsts: usize): void {
  for (let at: usize = 0; at < count << 2; at += 4) {
    const credit = load<f32>(tokens + at);
    const first = tokens + (load<u32>(firsts + at) << 2);
    store<f32>(tokens + at, 0);
    store<f32>(first, load<f32>(first) + credit);
  }
}

/** Writes the indices of the `most` weights that lie furthest to `side` of zero, and beyond `least`. Returns how many. */
export function findLargest(weights: usize, length: u32, side: f32, least: f32, most: u32, best: usize): u32 {
  let found: u32 = 0;
  let bar = least;
  for (let index: u32 = 0; index < length && most > 0; index++) {
    const weight = side * load<f32>(weights + (index << 2));
    if (!(weight > bar)) continue;
    let at = best + (min(found, most - 1) << 2);
    for (; at > best && side * load<f32>(weights + (load<u32>(at - 4) << 2)) < weight; at -= 4)
      store<u32>(at, load<u32>(at - 4));
    store<u32>(at, index);
    found = min(found + 1, most);
    if (found === most) bar = side * load<f32>(weights + (load<u32>(best + (most << 2) - 4) << 2));
  }
  return found;
}

/** Adds to each token the credits of its own characters and the gap after it, markup aside. Overwrites `characters`. */
export function creditTokens(
  characters: usize,
  flags: usize,
  length: usize,
  origins: usize,
  starts: usize,
  count: usize,
  tokens: usize,
): void {
  // Running sums, since a loop for each token would end where the processor does not expect.
  const zero = f32x4.splat(0);
  let carried = zero;
  for (let at: usize = 0; at <= length; at += 4) {
    const fourFlags = i32x4.extend_low_i16x8_u(v128.load8x8_u(flags + at));
    const own = v128.and(v128.load(characters + (at << 2)), i32x4.eq(v128.and(fourFlags, i32x4.splat(MARKUP)), zero));
    const pairs = f32x4.add(own, f32x4.shuffle(zero, own, 3, 4, 5, 6));
    const through = f32x4.add(pairs, f32x4.shuffle(zero, pairs, 2, 3, 4, 5));
    v128.store(characters + (at << 2), f32x4.add(carried, f32x4.shuffle(zero, through, 3, 4, 5, 6)));
    carried = f32x4.add(carried, f32x4.shuffle(through, through, 3, 3, 3, 3));
  }
  let before: f32 = 0;
  for (let token: usize = 0; token < count; token++) {
    const end = token + 1 < count ? load<u32>(origins + (load<u32>(starts + (token << 2), 4) << 2)) : u32(length);
    const sum = load<f32>(characters + (end << 2));
    store<f32>(tokens + (token << 2), load<f32>(tokens + (token << 2)) + (sum - before));
    before = sum;
  }
}
