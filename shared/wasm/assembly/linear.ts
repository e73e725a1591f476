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

/** Writes factor · w · x for each entry to `out`, with the weights `shift` bits up. */
export function contributions(size: usize, codes: usize, values: usize, shift: i32, factor: f32, out: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const code = v128.load(codes + at);
    const x = f32x4.mul(v128.load(values + at), level(code, 0));
    v128.store(out + at, f32x4.mul(f32x4.mul(x, level(code, shift)), f32x4.splat(factor)));
  }
}
