// AssemblyScript. A counted vector's f32 values.

import { gather } from "./linear";

const TABLED_COUNTS: u32 = 256;
const TABLE = memory.data(4 * TABLED_COUNTS, 16);
for (let count: u32 = 1; count < TABLED_COUNTS; count++) store<f32>(count << 2, f32(1 + Math.log(count)), TABLE);

export function presences(size: usize, values: usize): void {
  for (let at = values; at < values + (size << 2); at += 16) v128.store(at, f32x4.splat(1));
}

/** value = factor · (1 + ln count) */
export function logFrequencies(size: usize, counts: usize, factor: f32, values: usize): void {
  v128.store(counts + (size << 2), i32x4.splat(1));
  for (let at: usize = 0; at < size << 2; at += 16) {
    const four = counts + at;
    if (v128.any_true(i32x4.ge_u(v128.load(four), i32x4.splat(TABLED_COUNTS)))) {
      for (let one: usize = 0; one < 16; one += 4)
        store<f32>(values + at + one, factor * f32(1 + Math.log(load<u32>(four + one))));
    } else v128.store(values + at, f32x4.mul(gather(TABLE, four), f32x4.splat(factor)));
  }
}
