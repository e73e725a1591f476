// z, the vector that the live layer weighs: three of a post's partition vectors, each at a set length, hashed into one
// table and brought to unit length. Stored lessons depend on the buckets.

import { hashText } from "../base/hash.ts";
import type { Partition, SparseVector } from "../features/partition.ts";
import { chars } from "../features/partitions/chars.ts";
import { contents } from "../features/partitions/contents.ts";
import { links } from "../features/partitions/links.ts";
import type { Model } from "../model/load.ts";
import { LIVE_BITS } from "../model/schema.ts";
import type { Workspace } from "../wasm/workspace.ts";

export const LIVE_BUCKETS: number = 2 ** LIVE_BITS;

/** Each part's length, against that of the text's n-grams. */
const LENGTHS: Readonly<Record<string, number>> = { chars: 1, contents: 0.35, links: 0.3 };

export interface LivePart {
  partition: Partition;
  vector: SparseVector;
  /** The model's code for each entry, which has its scale, if the model has this partition. */
  codes?: Int32Array;
}

export interface LiveVector extends SparseVector {
  /** Where each part's entries start. They are in the order of the part's own. */
  starts: Map<Partition, number>;
}

/** All posts have much the same measures, so a step along them would move everyone unless it is centred. */
export function livePartitions({ hamMean }: Model): Partition[] {
  return hamMean ? [chars, contents, links] : [chars, links];
}

export function liveVector(parts: LivePart[], workspace: Workspace): LiveVector {
  const size = parts.reduce((sum, { vector }) => sum + vector.size, 0);
  const z = { size, indices: workspace.blankInt32s(size), values: workspace.blankFloat32s(size), starts: new Map() };
  const length = Math.hypot(...parts.map(({ partition, vector }) => (vector.size > 0 ? LENGTHS[partition.name] : 0)));
  let start = 0;
  for (const part of parts) {
    z.starts.set(part.partition, start);
    writePart(part, z, start, LENGTHS[part.partition.name] / length, workspace);
    start += part.vector.size;
  }
  return z;
}

function writePart(
  { partition, vector, codes }: LivePart,
  z: SparseVector,
  start: number,
  length: number,
  { kernel }: Workspace,
): void {
  const { size, indices, values } = vector;
  const seed = hashText(partition.name);
  kernel.indices.set(indices.subarray(0, size));
  kernel.loops.toLive(...kernel.stage(size, values, codes), kernel.indices.byteOffset, length, seed, 32 - LIVE_BITS);
  z.indices.set(kernel.indices.subarray(0, size), start);
  z.values.set(kernel.values.subarray(0, size), start);
}

export function dot(weights: Float32Array, { size, indices, values }: SparseVector): number {
  // With one sum, each addition would wait for the last.
  let [sum, other, entry] = [0, 0, 0];
  for (; entry + 3 < size; entry += 4) {
    sum += weights[indices[entry]] * values[entry] + weights[indices[entry + 1]] * values[entry + 1];
    other += weights[indices[entry + 2]] * values[entry + 2] + weights[indices[entry + 3]] * values[entry + 3];
  }
  for (; entry < size; entry++) sum += weights[indices[entry]] * values[entry];
  return sum + other;
}
