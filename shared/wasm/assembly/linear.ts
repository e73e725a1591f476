// AssemblyScript. A sparse vector against a table, four entries at a time. A model's table has a 32-bit code for each
// feature, whose bytes are its scale and its two weights; byte q stands for q · |q| here, and the caller applies each
// table's max / 127². The live layer's has an f32 for each bucket.

import { HASH_FACTOR } from "./hash";

/** Entries of value 0 fill up the last four. */
function pad(size: usize, list: usize): void {
  v128.store(list + (size << 2), i32x4.splat(0));
}

/** What the table has for the four indices at this address. */
export function gather(table: usize, indices: usize): v128 {
  let found = v128.load32_zero(table + (load<u32>(indices) << 2));
  found = v128.load32_lane(table + (load<u32>(indices, 4) << 2), found, 1);
  found = v128.load32_lane(table + (load<u32>(indices, 8) << 2), found, 2);
  return v128.load32_lane(table + (load<u32>(indices, 12) << 2), found, 3);
}

function level(codes: v128, shift: i32): v128 {
  const q = f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(codes, 24 - shift), 24));
  return f32x4.mul(q, f32x4.abs(q));
}

export function total(sums: v128): f32 {
  return (
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    (f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3))
  );
}

/** Writes each entry's code, and three f32 to `out`: x·x, and w·x for the weights in the second byte and in the third. */
export function products(size: usize, indices: usize, values: usize, table: usize, codes: usize, out: usize): void {
  pad(size, indices);
  pad(size, values);
  // A loop that does nothing else has more reads from memory under way at once.
  for (let at: usize = 0; at < size << 2; at += 16) v128.store(codes + at, gather(table, indices + at));
  let squares = f32x4.splat(0);
  let second = squares;
  let third = squares;
  for (let at: usize = 0; at < size << 2; at += 16) {
    const code = v128.load(codes + at);
    const x = f32x4.mul(v128.load(values + at), level(code, 0));
    squares = f32x4.add(squares, f32x4.mul(x, x));
    second = f32x4.add(second, f32x4.mul(x, level(code, 8)));
    third = f32x4.add(third, f32x4.mul(x, level(code, 16)));
  }
  store<f32>(out, total(squares));
  store<f32>(out, total(second), 4);
  store<f32>(out, total(third), 8);
}

/** Writes factor · w · x for each entry, with the weights `shift` bits up. */
export function contributions(size: usize, codes: usize, values: usize, shift: i32, factor: f32, out: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const code = v128.load(codes + at);
    const x = f32x4.mul(v128.load(values + at), level(code, 0));
    v128.store(out + at, f32x4.mul(f32x4.mul(x, level(code, shift)), f32x4.splat(factor)));
  }
}

/**
 * Writes x, brought to `length`. A feature that training never saw has no scale, and here takes the largest, since it is as
 * rare as any can be. With no `codes`, all do.
 */
export function scaleForLive(size: usize, codes: usize, values: usize, length: f32, out: usize): void {
  pad(size, values);
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < size << 2; at += 16) {
    const scale = codes ? level(v128.load(codes + at), 0) : f32x4.splat(0);
    const isUnseen = f32x4.eq(scale, f32x4.splat(0));
    const x = f32x4.mul(v128.load(values + at), v128.bitselect(f32x4.splat(127 * 127), scale, isUnseen));
    squares = f32x4.add(squares, f32x4.mul(x, x));
    v128.store(out + at, x);
  }
  const factor = f32x4.splat(length / sqrt(total(squares)));
  for (let at = out; at < out + (size << 2); at += 16) v128.store(at, f32x4.mul(v128.load(at), factor));
}

/** Writes the top bits of each index's `hashStep`. */
export function hashForLive(size: usize, indices: usize, seed: i32, shift: i32, out: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const hash = i32x4.mul(v128.xor(v128.load(indices + at), i32x4.splat(seed)), i32x4.splat(HASH_FACTOR));
    v128.store(out + at, i32x4.shr_u(hash, shift));
  }
}

export function dot(size: usize, indices: usize, values: usize, weights: usize): f32 {
  pad(size, indices);
  pad(size, values);
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < size << 2; at += 16)
    sums = f32x4.add(sums, f32x4.mul(gather(weights, indices + at), v128.load(values + at)));
  return total(sums);
}

/** Adds each term of `dot` to its own one of `sums`. The entries are part of a longer vector, so nothing is padded. */
export function addProducts(size: usize, indices: usize, values: usize, weights: usize, sums: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const product = f32x4.mul(gather(weights, indices + at), v128.load(values + at));
    v128.store(sums + at, f32x4.add(v128.load(sums + at), product));
  }
}
