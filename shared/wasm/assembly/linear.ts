// AssemblyScript. A sparse vector against its quantised table, four entries at a time. An entry is an f32
// value and a 32-bit code whose bytes are its scale and its two weights; byte q stands for q · |q| here,
// and the caller applies each table's max / 127². Values are padded with zeros to a multiple of four.

function level(codes: v128, shift: i32): v128 {
  const q = f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(codes, 24 - shift), 24));
  return f32x4.mul(q, f32x4.abs(q));
}

function total(sums: v128): f32 {
  return (
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    (f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3))
  );
}

/** Writes three f32 to `out`: x·x, and w·x for the weights in the second byte and in the third. */
export function products(size: usize, codes: usize, values: usize, out: usize): void {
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

/**
 * In place, for the live layer: brings x to `length`, and hashes each index as `hashStep` does. A feature that training
 * never saw has no scale, and here takes the largest, since it is as rare as any can be.
 */
export function toLive(
  size: usize,
  codes: usize,
  values: usize,
  indices: usize,
  length: f32,
  seed: i32,
  shift: i32,
): void {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < size << 2; at += 16) {
    const scale = level(v128.load(codes + at), 0);
    const isUnseen = f32x4.eq(scale, f32x4.splat(0));
    const x = f32x4.mul(v128.load(values + at), v128.bitselect(f32x4.splat(127 * 127), scale, isUnseen));
    squares = f32x4.add(squares, f32x4.mul(x, x));
    v128.store(values + at, x);
    const hash = i32x4.mul(v128.xor(v128.load(indices + at), i32x4.splat(seed)), i32x4.splat(0x9e3779b1));
    v128.store(indices + at, i32x4.shr_u(hash, shift));
  }
  const factor = f32x4.splat(length / sqrt(total(squares)));
  for (let at: usize = 0; at < size << 2; at += 16) v128.store(values + at, f32x4.mul(v128.load(values + at), factor));
}

/** Writes factor · w · x for each entry to `out`, with the weights `shift` bits up. */
export function contributions(size: usize, codes: usize, values: usize, shift: i32, factor: f32, out: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const code = v128.load(codes + at);
    const x = f32x4.mul(v128.load(values + at), level(code, 0));
    v128.store(out + at, f32x4.mul(f32x4.mul(x, level(code, shift)), f32x4.splat(factor)));
  }
}
