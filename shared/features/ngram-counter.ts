// A text's hashed 1–5-grams, counted and credited by ../wasm/assembly/ngrams.ts.
import { NGRAM_ORDER } from "../wasm/limits.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { SparseVector } from "./partition.ts";

export interface NgramVector extends SparseVector {
  /** For each n-gram, the place of the last that has its bucket, in two bytes. */
  lasts: Uint8Array;
}

function ngramsIn(length: number): number {
  const orders = Math.min(NGRAM_ORDER, length);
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
  const lasts = kernel.room(4 * ngrams);
  const indices = kernel.room(4 * ngrams);
  const values = kernel.room(4 * ngrams);
  loops.findNgrams(kernel.put(symbols), symbols.length, 32 - bits, ngrams, indices, lasts);
  const size = loops.keepEntries(ngrams, lasts, indices);
  if (weighting === "log frequency") {
    loops.countNgrams(ngrams, lasts, values);
    loops.keepEntries(ngrams, lasts, values);
    loops.logFrequencies(size, values, 1, values);
  }
  return {
    size,
    indices: workspace.int32sAt(indices, size),
    values: weighting === "presence" ? workspace.blankFloat32s(size).fill(1) : workspace.float32sAt(values, size),
    lasts: workspace.bytesAt(lasts, 2 * ngrams),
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
  const ngrams = ngramsIn(length);
  const lasts = kernel.put(vector.lasts);
  const counts = kernel.room(4 * ngrams);
  const credits = kernel.room(4 * length);
  loops.countNgrams(ngrams, lasts, counts);
  loops.creditNgrams(length, ngrams, lasts, counts, kernel.put(contributions), credits);
  return workspace.float32sAt(credits, length);
}
