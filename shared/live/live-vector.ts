// z, the vector that the live layer weighs: three of a post's partition vectors and its pitch, each at a set length,
// hashed into one table and brought to unit length. Stored lessons depend on the buckets.

import { hashText } from "../base/hash.ts";
import type { Partition } from "../features/partition.ts";
import { chars } from "../features/partitions/chars.ts";
import { contents } from "../features/partitions/contents.ts";
import { links } from "../features/partitions/links.ts";
import type { Model } from "../model/load.ts";
import { LIVE_BITS } from "../model/schema.ts";
import { KernelVector } from "../wasm/kernel-vector.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { Pitch } from "./pitch.ts";

export const LIVE_BUCKETS: number = 2 ** LIVE_BITS;

/** Each part's length, against that of the text's n-grams. */
const LENGTHS: Readonly<Record<string, number>> = { chars: 1, contents: 0.35, links: 0.3 };
/** And those of the pitch's terms together, and of each entry of its manner. */
const PITCH_LENGTHS = { promoted: 0.6, words: 0.5, push: 0.4 };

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
  readonly pitch: Pitch;

  /** The pitch's terms come last. */
  constructor(parts: LivePart[], pitch: Pitch, workspace: Workspace) {
    const { terms, manner, isWords } = pitch;
    super(
      workspace,
      parts.reduce((sum, { vector }) => sum + vector.size, terms.length + manner.length),
    );
    this.parts = parts;
    this.pitch = pitch;
    const { loops } = this.kernel;
    const termsLength = terms.length === 0 ? 0 : PITCH_LENGTHS[isWords ? "words" : "promoted"];
    const mannerLength = PITCH_LENGTHS.push;
    const square = parts.reduce(
      (sum, { partition, vector }) => sum + (vector.size > 0 ? LENGTHS[partition.name] ** 2 : 0),
      termsLength ** 2 + manner.length * mannerLength ** 2,
    );
    // Each part is written over whatever the last one left past its end.
    for (const { partition, vector, codesAt = 0 } of parts) {
      const { size, indicesAt, valuesAt } = vector;
      const length = LENGTHS[partition.name] / Math.sqrt(square);
      loops.scaleForLive(size, codesAt, valuesAt, length, this.valuesAt + 4 * this.size);
      loops.hashForLive(size, indicesAt, hashText(partition.name), 32 - LIVE_BITS, this.indicesAt + 4 * this.size);
      this.size += size;
    }
    for (const hash of manner) this.push(hash >>> (32 - LIVE_BITS), mannerLength / Math.sqrt(square));
    for (const hash of terms) this.push(hash >>> (32 - LIVE_BITS), termsLength / Math.sqrt(square * terms.length));
  }

  /** Over its last `count` entries. */
  dot(weights: Float32Array, count: number = this.size): number {
    const { kernel, indicesAt, valuesAt } = this;
    const skipped = 4 * (this.size - count);
    return kernel.begin().dot(count, indicesAt + skipped, valuesAt + skipped, kernel.changingTable(weights));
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
