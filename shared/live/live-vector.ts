// z, the vector that the live layer weighs: three of a post's partition vectors, each at a set length, hashed into one
// table and brought to unit length. Stored lessons depend on the buckets.

import { hashText } from "../base/hash.ts";
import type { Partition } from "../features/partition.ts";
import { chars } from "../features/partitions/chars.ts";
import { contents } from "../features/partitions/contents.ts";
import { links } from "../features/partitions/links.ts";
import type { Model } from "../model/load.ts";
import { LIVE_BITS } from "../model/schema.ts";
import { KernelVector } from "../wasm/kernel-vector.ts";
import type { Workspace } from "../wasm/workspace.ts";

export const LIVE_BUCKETS: number = 2 ** LIVE_BITS;

/** Each part's length, against that of the text's n-grams. */
const LENGTHS: Readonly<Record<string, number>> = { chars: 1, contents: 0.35, links: 0.3 };

export interface LivePart {
  partition: Partition;
  vector: KernelVector;
  /** The address of the model's code for each entry, which has its scale, if the model has this partition. */
  codesAt?: number;
}

/** All posts have much the same measures, so a step along them would move everyone unless it is centred. */
export function livePartitions({ hamMean }: Model): Partition[] {
  return hamMean ? [chars, contents, links] : [chars, links];
}

/** By ../wasm/assembly/linear.ts. Nothing may write to weights that it has been given. */
export class LiveVector extends KernelVector {
  private readonly parts: LivePart[];

  constructor(parts: LivePart[], workspace: Workspace) {
    super(
      workspace,
      parts.reduce((sum, { vector }) => sum + vector.size, 0),
    );
    this.parts = parts;
    const { loops } = this.kernel;
    const square = parts.reduce(
      (sum, { partition, vector }) => sum + (vector.size > 0 ? LENGTHS[partition.name] ** 2 : 0),
      0,
    );
    // Each part is written over whatever the last one left past its end.
    for (const { partition, vector, codesAt = 0 } of parts) {
      const { size, indicesAt, valuesAt } = vector;
      const length = LENGTHS[partition.name] / Math.sqrt(square);
      loops.scaleForLive(size, codesAt, valuesAt, length, this.valuesAt + 4 * this.size);
      loops.hashForLive(size, indicesAt, hashText(partition.name), 32 - LIVE_BITS, this.indicesAt + 4 * this.size);
      this.size += size;
    }
  }

  dot(weights: Float32Array): number {
    const { kernel } = this;
    return kernel.begin().dot(this.size, this.indicesAt, this.valuesAt, kernel.changingTable(weights));
  }

  has(partition: Partition): boolean {
    return this.parts.some((part) => part.partition === partition);
  }

  /** Adds to each of a partition's contributions its own term of `dot`. */
  addTerms(weights: Float32Array, partition: Partition, contributions: number): void {
    const { kernel, indicesAt, valuesAt } = this;
    let before = 0;
    for (const { partition: own, vector } of this.parts) {
      if (own === partition)
        kernel
          .begin()
          .addProducts(
            vector.size,
            indicesAt + before,
            valuesAt + before,
            kernel.changingTable(weights),
            contributions,
          );
      before += 4 * vector.size;
    }
  }
}
