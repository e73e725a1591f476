import { readFileSync } from "node:fs";
import type { SparseVector } from "../../shared/wasm/kernel-vector.ts";
import { MAX_ENTRIES } from "../../shared/wasm/limits.ts";
import { builtFile } from "../base/package-files.ts";

type RowKernel = Record<"pack" | "dot" | "add" | "square", (...offsets: number[]) => number>;

let compiled: WebAssembly.Module | undefined;

// In 32-bit words.
const STAGED_INDICES = 256;
const STAGED_VALUES = STAGED_INDICES + MAX_ENTRIES + 1;
const PLACES = STAGED_VALUES + MAX_ENTRIES + 1;

/**
 * Sparse rows with a scale and a weight for each column, in WebAssembly memory. Row i stands for
 * x_ij = value_ij · scale_j, so another fold's scaling needs no second copy. Values must be positive;
 * they are kept to 0.2% between 2⁻¹¹ and 2⁵.
 */
export class Matrix {
  private readonly kernel: RowKernel;
  private readonly integers: Int32Array;
  private readonly floats: Float32Array;
  private readonly places: Int32Array;
  private readonly columns: number;
  /** In bytes. */
  private readonly starts: number[];
  private scales: Float32Array = new Float32Array(0);

  /** Columns are stored by falling `popularity`, which keeps the busy ones in the processor's cache. */
  constructor(popularity: Float32Array, capacity: number) {
    const columns = PLACES + popularity.length + (popularity.length % 2);
    const first = columns + 2 * popularity.length;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((first + capacity) / 16384) });
    compiled ??= new WebAssembly.Module(readFileSync(builtFile("rows.wasm")));
    this.kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as RowKernel;
    this.integers = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    this.columns = 4 * columns;
    this.starts = [4 * first];
    this.places = this.integers.subarray(PLACES, PLACES + popularity.length);
    // A counting sort by the number of doublings.
    const tiers = Uint8Array.from(popularity, (count) => Math.clz32(count));
    const next = new Int32Array(34);
    for (const tier of tiers) next[tier + 1]++;
    for (let tier = 1; tier < next.length; tier++) next[tier] += next[tier - 1];
    for (let column = 0; column < tiers.length; column++) this.places[column] = next[tiers[column]]++;
  }

  get rows(): number {
    return this.starts.length - 1;
  }

  append({ size, indices, values }: SparseVector): void {
    const start = this.starts[this.rows];
    this.integers.set(indices.subarray(0, size), STAGED_INDICES);
    this.floats.set(values.subarray(0, size), STAGED_VALUES);
    this.kernel.pack(start, size, 4 * STAGED_INDICES, 4 * STAGED_VALUES, 4 * PLACES);
    this.starts.push(start + 4 * size);
  }

  clear(): void {
    this.starts.length = 1;
  }

  setScales(scales: Float32Array): void {
    this.scales = scales;
    for (let column = 0; column < scales.length; column++) this.floats[this.at(column) + 1] = scales[column] ** 2;
  }

  clearWeights(): void {
    for (let at = this.columns / 4; at < this.starts[0] / 4; at += 2) this.floats[at] = 0;
  }

  weights(): Float32Array {
    return this.scales.map((scale, column) => scale && this.floats[this.at(column)] / scale);
  }

  /** w·x */
  dot(row: number): number {
    return this.kernel.dot(this.starts[row], this.starts[row + 1], this.columns);
  }

  /** w += factor · x */
  add(row: number, factor: number): void {
    this.kernel.add(this.starts[row], this.starts[row + 1], this.columns, factor);
  }

  /** x·x */
  square(row: number): number {
    return this.kernel.square(this.starts[row], this.starts[row + 1], this.columns);
  }

  private at(column: number): number {
    return this.columns / 4 + 2 * this.places[column];
  }
}
