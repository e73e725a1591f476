// A text's hashed 1–5-grams, counted and credited by ../wasm/assembly/ngrams.ts.
import type { Workspace } from "../wasm/workspace.ts";
import type { CountedVector } from "./counter.ts";

const ORDER = 5;

/** At most `MAX_ENTRIES` / 5 symbols. The vector's values are left for the caller to fill. */
export function countNgrams(symbols: Int32Array, bits: number, workspace: Workspace): CountedVector {
  const { loops, codes, buckets, occurrences, indices, counts } = workspace.kernel;
  codes.set(symbols);
  const size = loops.count(
    codes.byteOffset,
    symbols.length,
    32 - bits,
    buckets.byteOffset,
    occurrences.byteOffset,
    indices.byteOffset,
    counts.byteOffset,
  );
  return {
    size,
    indices: workspace.copyOfInt32s(indices, size),
    values: workspace.blankFloat32s(size),
    counts: workspace.copyOfInt32s(counts, size),
    occurrences: workspace.copyOfInt32s(occurrences, ngramsIn(symbols.length)),
  };
}

function ngramsIn(length: number): number {
  const orders = Math.min(ORDER, length);
  return orders * length - (orders * (orders - 1)) / 2;
}

/** Each of `length` symbols' part of the entries' `contributions`. */
export function creditSymbols(
  vector: CountedVector,
  length: number,
  contributions: Float32Array,
  workspace: Workspace,
): Float32Array {
  const { loops, occurrences, counts, values, output } = workspace.kernel;
  occurrences.set(vector.occurrences);
  counts.set(vector.counts);
  values.set(contributions);
  loops.credit(length, vector.size, occurrences.byteOffset, counts.byteOffset, values.byteOffset, output.byteOffset);
  return workspace.copyOfFloat32s(output, length);
}
