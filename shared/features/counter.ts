import { MAX_ENTRIES } from "../wasm/limits.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { SparseVector } from "./partition.ts";

/** A vector that was counted from a list of features, and remembers where each of them went. */
export interface CountedVector extends SparseVector {
  counts: Int32Array;
  /** The entry of each feature in the list, or -1. */
  occurrences: Int32Array;
}

/** Every value is 1. */
export function countFeatures(features: Int32Array, workspace: Workspace): CountedVector {
  const most = Math.min(features.length, MAX_ENTRIES);
  const indices = workspace.blankInt32s(most);
  const counts = workspace.int32s(most);
  const occurrences = workspace.blankInt32s(features.length);
  const mask = (2 << (32 - Math.clz32(most))) - 1;
  // Open addressing: a feature's entry + 1, or 0.
  const slots = workspace.int32s(mask + 1);
  let size = 0;
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    let at = feature & mask;
    while (slots[at] !== 0 && indices[slots[at] - 1] !== feature) at = (at + 1) & mask;
    if (slots[at] === 0) {
      indices[size] = feature;
      slots[at] = ++size;
    }
    occurrences[i] = slots[at] - 1;
    counts[slots[at] - 1]++;
  }
  return {
    size,
    indices: indices.subarray(0, size),
    values: workspace.blankFloat32s(size).fill(1),
    counts,
    occurrences,
  };
}

/** Turns each entry's contribution into that of one occurrence. */
export function perOccurrence({ counts, size }: CountedVector, contributions: Float32Array): Float32Array {
  for (let entry = 0; entry < size; entry++) contributions[entry] /= counts[entry];
  return contributions;
}
