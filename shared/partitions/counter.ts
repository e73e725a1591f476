import type { SparseVector } from "./partition.ts";

/** Slots are 16 bits wide, which keeps their table in the processor's cache. */
export const MAX_DISTINCT = 0xffff;

/** Open addressing, of which a short post uses a small part: a feature's entry + 1, or 0. */
const SLOTS = new Uint16Array(1 << 17);

const LOG_FREQUENCY = Float32Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

/** value = factor · (1 + ln count) */
export function logFrequencies({ counts, values, size }: SparseVector & { counts: Int32Array }, factor: number): void {
  for (let entry = 0; entry < size; entry++) {
    const count = counts[entry];
    values[entry] = factor * (count < 256 ? LOG_FREQUENCY[count] : 1 + Math.log(count));
  }
}

/** Counts a post's features into a sparse vector, and remembers which entry each occurrence went to. */
export class FeatureCounter implements SparseVector {
  size = 0;
  readonly indices: Int32Array = new Int32Array(MAX_DISTINCT + 1);
  readonly counts: Int32Array = new Int32Array(MAX_DISTINCT + 1);
  readonly values: Float32Array = new Float32Array(MAX_DISTINCT + 1);
  /** Features before `count`, and their entries after it. */
  occurrences: Int32Array = new Int32Array(0x4000);

  /** Returns the array to fill with up to `length` features. */
  begin(length: number): Int32Array {
    if (this.occurrences.length < length) this.occurrences = new Int32Array(length);
    return this.occurrences;
  }

  count(length: number): this {
    const { indices, counts, occurrences } = this;
    const slots = SLOTS;
    const mask = Math.min(slots.length, 4 << (32 - Math.clz32(length))) - 1;
    slots.fill(0, 0, mask + 1);
    let size = 0;
    for (let i = 0; i < length; i++) {
      const feature = occurrences[i];
      let at = feature & mask;
      while (slots[at] !== 0 && indices[slots[at] - 1] !== feature) at = (at + 1) & mask;
      if (slots[at] === 0) {
        indices[size] = feature;
        counts[size] = 0;
        slots[at] = ++size;
      }
      occurrences[i] = slots[at] - 1;
      counts[slots[at] - 1]++;
    }
    this.size = size;
    return this;
  }

  logFrequency(factor: number): this {
    logFrequencies(this, factor);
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
