import type { SparseVector } from "./partition.ts";

/** Slots are 16 bits wide, which keeps their table in the processor's cache. */
export const MAX_DISTINCT = 0xffff;

const LOG_FREQUENCY = Float32Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

/** Counts a post's features into a sparse vector, and remembers which entry each occurrence went to. */
export class FeatureCounter implements SparseVector {
  size = 0;
  readonly indices: Int32Array = new Int32Array(MAX_DISTINCT + 1);
  readonly counts: Int32Array = new Int32Array(MAX_DISTINCT + 1);
  readonly values: Float32Array = new Float32Array(MAX_DISTINCT + 1);
  /** Features before `count`, and their entries after it. */
  occurrences: Int32Array = new Int32Array(0x4000);
  /** A feature's entry + 1, or 0 while it is unseen. */
  private slots = new Uint16Array(0);

  /** Returns the array to fill with up to `length` features below `dimensions`. */
  begin(dimensions: number, length: number): Int32Array {
    if (this.slots.length < dimensions) this.slots = new Uint16Array(dimensions);
    if (this.occurrences.length < length) this.occurrences = new Int32Array(length);
    return this.occurrences;
  }

  count(length: number): this {
    const { slots, indices, counts, occurrences } = this;
    counts.fill(0, 0, this.size);
    let size = 0;
    // Whether a feature is new is a coin toss that the processor cannot predict, hence no branch.
    for (let i = 0; i < length; i++) {
      const feature = occurrences[i];
      const seen = slots[feature];
      const isNew = (seen - 1) >> 31;
      size -= isNew;
      const slot = seen | (size & isNew);
      slots[feature] = slot;
      indices[slot - 1] = feature;
      counts[slot - 1]++;
      occurrences[i] = slot - 1;
    }
    for (let entry = 0; entry < size; entry++) slots[indices[entry]] = 0;
    this.size = size;
    return this;
  }

  /** value = factor · (1 + ln count) */
  logFrequency(factor: number): this {
    const { counts, values, size } = this;
    for (let entry = 0; entry < size; entry++) {
      const count = counts[entry];
      values[entry] = factor * (count < 256 ? LOG_FREQUENCY[count] : 1 + Math.log(count));
    }
    return this;
  }

  presence(): this {
    this.values.fill(1, 0, this.size);
    return this;
  }

  /** Turns each entry's contribution into that of one occurrence. */
  shareOut(contributions: Float32Array): Float32Array {
    const { counts, size } = this;
    for (let entry = 0; entry < size; entry++) contributions[entry] /= counts[entry];
    return contributions;
  }
}
