// AssemblyScript. The solvers' inner loops over one sparse row, whose entries lie in [start, end).
// An entry is 32 bits: a column in the top 20, and a value in the low 12, cut from the middle of an f32.
// A column is two f32 at `columns`: its weight times its scale, and its scale squared.

const LOWEST: u32 = 0x3a000000;

function valueIn(entry: u32): f32 {
  return reinterpret<f32>(((entry & 4095) << 15) + LOWEST);
}

function columnOf(entry: u32, columns: usize): usize {
  return columns + ((entry >> 12) << 3);
}

function term(at: usize, columns: usize): f32 {
  const entry = load<u32>(at);
  return valueIn(entry) * load<f32>(columnOf(entry, columns));
}

/** Makes entries from `size` f32 `values` and i32 `indices`, each index looked up in `places`. */
export function pack(start: usize, size: usize, indices: usize, values: usize, places: usize): void {
  for (let at: usize = 0; at < size << 2; at += 4) {
    const code = (i32(load<u32>(values + at) - LOWEST) + 0x4000) >> 15;
    store<u32>(start + at, (load<u32>(places + (load<usize>(indices + at) << 2)) << 12) | u32(max(0, min(code, 4095))));
  }
}

export function dot(start: usize, end: usize, columns: usize): f32 {
  let even: f32 = 0;
  let odd: f32 = 0;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    even += term(at, columns) + term(at + 4, columns);
    odd += term(at + 8, columns) + term(at + 12, columns);
  }
  for (; at < end; at += 4) even += term(at, columns);
  return even + odd;
}

export function add(start: usize, end: usize, columns: usize, factor: f32): void {
  for (let at = start; at < end; at += 4) {
    const entry = load<u32>(at);
    const column = columnOf(entry, columns);
    store<f32>(column, load<f32>(column) + factor * valueIn(entry) * load<f32>(column, 4));
  }
}

export function square(start: usize, end: usize, columns: usize): f32 {
  let sum: f32 = 0;
  for (let at = start; at < end; at += 4) {
    const entry = load<u32>(at);
    sum += valueIn(entry) * valueIn(entry) * load<f32>(columnOf(entry, columns), 4);
  }
  return sum;
}
