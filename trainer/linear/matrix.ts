/** Compressed sparse rows: row i is the entries [starts[i], starts[i + 1]). */
export interface Matrix {
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}

export function dot({ starts, indices, values }: Matrix, row: number, weights: Float32Array): number {
  const end = starts[row + 1];
  let e = starts[row];
  let even = 0;
  let odd = 0;
  for (; e + 1 < end; e += 2) {
    even += values[e] * weights[indices[e]];
    odd += values[e + 1] * weights[indices[e + 1]];
  }
  return even + odd + (e < end ? values[e] * weights[indices[e]] : 0);
}

/** weights += factor · row */
export function addRow({ starts, indices, values }: Matrix, row: number, factor: number, weights: Float32Array): void {
  for (let e = starts[row], end = starts[row + 1]; e < end; e++) weights[indices[e]] += factor * values[e];
}
