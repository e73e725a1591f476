// A text's hashed 1–5-grams, counted and credited by ../wasm/assembly/counts.ts.
import { MAX_NGRAM_ORDER } from "../wasm/limits.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { CountedVector } from "./counter.ts";

export interface NgramVector extends CountedVector {
  bits: number;
}

/** At most `MAX_ENTRIES` / 5 symbols. A value is 1 + ln count, or for "presence" 1. */
export function countNgrams(
  symbols: Int32Array,
  bits: number,
  weighting: "log frequency" | "presence",
  workspace: Workspace,
): NgramVector {
  const { kernel } = workspace;
  const loops = kernel.begin();
  const indices = kernel.room(4 * MAX_NGRAM_ORDER * symbols.length);
  const counts = kernel.room(4 * MAX_NGRAM_ORDER * symbols.length);
  const size = loops.countNgrams(kernel.put(symbols), symbols.length, 32 - bits, indices, counts);
  const values = kernel.room(4 * size);
  if (weighting === "log frequency") loops.logFrequencies(size, counts, 1, values);
  return {
    size,
    indices: workspace.int32sAt(indices, size),
    values: weighting === "presence" ? workspace.blankFloat32s(size).fill(1) : workspace.float32sAt(values, size),
    counts: workspace.int32sAt(counts, size),
    bits,
  };
}

/** Each symbol's part of the entries' `contributions`. */
export function creditSymbols(
  symbols: Int32Array,
  { size, indices, counts, bits }: NgramVector,
  contributions: Float32Array,
  workspace: Workspace,
): Float32Array {
  const { kernel } = workspace;
  const loops = kernel.begin();
  const credits = kernel.room(4 * symbols.length);
  loops.creditNgrams(
    kernel.put(symbols),
    symbols.length,
    32 - bits,
    size,
    kernel.put(indices),
    kernel.put(counts),
    kernel.put(contributions),
    credits,
  );
  return workspace.float32sAt(credits, symbols.length);
}
