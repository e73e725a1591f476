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
  const { kernel } = workspace;
  const loops = kernel.begin();
  let size = 0;
  let square = 0;
  for (const { partition, vector } of parts) {
    size += vector.size;
    if (vector.size > 0) square += LENGTHS[partition.name] ** 2;
  }
  // Each part is written over whatever the last one left past its end.
  const indices = kernel.room(4 * size);
  const values = kernel.room(4 * size);
  const starts = new Map<Partition, number>();
  let start = 0;
  for (const { partition, vector, codes } of parts) {
    starts.set(partition, start);
    loops.toLive(
      vector.size,
      kernel.copyTo(indices + 4 * start, vector.indices),
      kernel.copyTo(values + 4 * start, vector.values),
      codes ? kernel.put(codes) : 0,
      LENGTHS[partition.name] / Math.sqrt(square),
      hashText(partition.name),
      32 - LIVE_BITS,
    );
    start += vector.size;
  }
  return { size, indices: workspace.int32sAt(indices, size), values: workspace.float32sAt(values, size), starts };
}

/** Nothing may write to `weights` afterwards. */
export function liveDot(weights: Float32Array, { size, indices, values }: SparseVector, { kernel }: Workspace): number {
  return kernel.begin().dot(size, kernel.put(indices), kernel.put(values), kernel.changingTable(weights));
}

/** One part's `contributions`, each with its term of `liveDot`. The part's entries begin at `start`. */
export function addLive(
  contributions: Float32Array,
  weights: Float32Array,
  { indices, values }: SparseVector,
  start: number,
  workspace: Workspace,
): Float32Array {
  const { kernel } = workspace;
  const { length } = contributions;
  const loops = kernel.begin();
  const sums = kernel.put(contributions);
  const table = kernel.changingTable(weights);
  loops.addProducts(length, kernel.put(indices) + 4 * start, kernel.put(values) + 4 * start, table, sums);
  return workspace.float32sAt(sums, length);
}
