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

/** Those of the four entries from this address. */
function fourValues(at: usize): v128 {
  return i32x4.add(i32x4.shl(v128.and(v128.load(at), i32x4.splat(4095)), 15), i32x4.splat(LOWEST));
}

function addTo(at: usize, columns: usize, amount: f32): void {
  const column = columnOf(load<u32>(at), columns);
  store<f32>(column, load<f32>(column) + amount * load<f32>(column, 4));
}

/** Makes entries from `size` f32 `values` and i32 `indices`, each index looked up in `places`. */
export function pack(start: usize, size: usize, indices: usize, values: usize, places: usize): void {
  for (let at: usize = 0; at < size << 2; at += 4) {
    const code = (i32(load<u32>(values + at) - LOWEST) + 0x4000) >> 15;
    store<u32>(start + at, (load<u32>(places + (load<usize>(indices + at) << 2)) << 12) | u32(max(0, min(code, 4095))));
  }
}

export function dot(start: usize, end: usize, columns: usize): f32 {
  // The first lane sums the first two of each four terms, and the third the others.
  let sums = f32x4.splat(0);
  let at = start;
  for (; at + 16 <= end; at += 16) {
    let weights = v128.load32_zero(columnOf(load<u32>(at), columns));
    weights = v128.load32_lane(columnOf(load<u32>(at, 4), columns), weights, 1);
    weights = v128.load32_lane(columnOf(load<u32>(at, 8), columns), weights, 2);
    weights = v128.load32_lane(columnOf(load<u32>(at, 12), columns), weights, 3);
    const terms = f32x4.mul(fourValues(at), weights);
    sums = f32x4.add(sums, f32x4.add(terms, f32x4.shuffle(terms, terms, 1, 0, 3, 2)));
  }
  let even = f32x4.extract_lane(sums, 0);
  const odd = f32x4.extract_lane(sums, 2);
  for (; at < end; at += 4) even += term(at, columns);
  return even + odd;
}

export function add(start: usize, end: usize, columns: usize, factor: f32): void {
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const amounts = f32x4.mul(f32x4.splat(factor), fourValues(at));
    addTo(at, columns, f32x4.extract_lane(amounts, 0));
    addTo(at + 4, columns, f32x4.extract_lane(amounts, 1));
    addTo(at + 8, columns, f32x4.extract_lane(amounts, 2));
    addTo(at + 12, columns, f32x4.extract_lane(amounts, 3));
  }
  for (; at < end; at += 4) addTo(at, columns, factor * valueIn(load<u32>(at)));
}

export function square(start: usize, end: usize, columns: usize): f32 {
  let sum: f32 = 0;
  for (let at = start; at < end; at += 4) {
    const entry = load<u32>(at);
    sum += valueIn(entry) * valueIn(entry) * load<f32>(columnOf(entry, columns), 4);
  }
  return sum;
}
