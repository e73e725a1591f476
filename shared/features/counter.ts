import type { Arena } from "../wasm/arena.ts";
import { MAX_ENTRIES } from "../wasm/kernel.ts";
import type { SparseVector } from "./partition.ts";

/** A vector that was counted from a list of features, and remembers where each of them went. */
export interface CountedVector extends SparseVector {
  counts: Int32Array;
  /** The entry of each feature in the list. */
  occurrences: Int32Array;
}

const LOG_FREQUENCY = Float32Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

/** `features` becomes the vector's `occurrences`. Its values are left for the caller to fill. */
export function countFeatures(features: Int32Array, arena: Arena): CountedVector {
  const most = Math.min(features.length, MAX_ENTRIES);
  const indices = arena.int32s(most);
  const counts = arena.int32s(most);
  const mask = (2 << (32 - Math.clz32(most))) - 1;
  // Open addressing: a feature's entry + 1, or 0.
  const slots = arena.int32s(mask + 1);
  let size = 0;
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    let at = feature & mask;
    while (slots[at] !== 0 && indices[slots[at] - 1] !== feature) at = (at + 1) & mask;
    if (slots[at] === 0) {
      indices[size] = feature;
      slots[at] = ++size;
    }
    features[i] = slots[at] - 1;
    counts[slots[at] - 1]++;
  }
  return { size, indices, values: arena.blankFloat32s(size), counts, occurrences: features };
}

/** value = factor · (1 + ln count) */
export function withLogFrequencies<V extends CountedVector>(vector: V, factor = 1): V {
  const { counts, values, size } = vector;
  for (let entry = 0; entry < size; entry++) {
    const count = counts[entry];
    values[entry] = factor * (count < 256 ? LOG_FREQUENCY[count] : 1 + Math.log(count));
  }
  return vector;
}

export function withPresence<V extends CountedVector>(vector: V): V {
  vector.values.fill(1);
  return vector;
}

/** Turns each entry's contribution into that of one occurrence. */
export function perOccurrence({ counts, size }: CountedVector, contributions: Float32Array): Float32Array {
  for (let entry = 0; entry < size; entry++) contributions[entry] /= counts[entry];
  return contributions;
}
