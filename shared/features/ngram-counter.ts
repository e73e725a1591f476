// A text's hashed 1–5-grams, counted and credited by ../wasm/assembly/ngrams.ts.
import type { Workspace } from "../wasm/workspace.ts";
import type { SparseVector } from "./partition.ts";

export interface NgramVector extends SparseVector {
  /** The entry of each n-gram, in two bytes. */
  occurrences: Uint8Array;
}

const ORDER = 5;

function ngramsIn(length: number): number {
  const orders = Math.min(ORDER, length);
  return orders * length - (orders * (orders - 1)) / 2;
}

/** At most `MAX_ENTRIES` / 5 symbols. A value is 1 + ln count, or for "presence" 1. */
export function countNgrams(
  symbols: Int32Array,
  bits: number,
  weighting: "log frequency" | "presence",
  workspace: Workspace,
): NgramVector {
  const { kernel } = workspace;
  const ngrams = ngramsIn(symbols.length);
  const loops = kernel.begin();
  const occurrences = kernel.room(2 * ngrams);
  const indices = kernel.room(4 * ngrams);
  const size = loops.findNgrams(kernel.put(symbols), symbols.length, 32 - bits, occurrences, indices);
  const values = kernel.room(4 * size);
  if (weighting === "log frequency") {
    loops.countOccurrences(ngrams, occurrences, size, values);
    loops.logFrequencies(size, values, 1, values);
  }
  return {
    size,
    indices: workspace.int32sAt(indices, size),
    values: weighting === "presence" ? workspace.blankFloat32s(size).fill(1) : workspace.float32sAt(values, size),
    occurrences: workspace.bytesAt(occurrences, 2 * ngrams),
  };
}

/** Each of `length` symbols' part of the entries' `contributions`. */
export function creditSymbols(
  vector: NgramVector,
  length: number,
  contributions: Float32Array,
  workspace: Workspace,
): Float32Array {
  const { kernel } = workspace;
  const loops = kernel.begin();
  const occurrences = kernel.put(vector.occurrences);
  const counts = kernel.room(4 * vector.size);
  const credits = kernel.room(4 * length);
  loops.countOccurrences(ngramsIn(length), occurrences, vector.size, counts);
  loops.creditNgrams(length, occurrences, vector.size, counts, kernel.put(contributions), credits);
  return workspace.float32sAt(credits, length);
}
