import type { TopicTable } from "../features/fold-in.ts";

/** An entry is a little-endian 16-bit word: the topic in the low 10 bits, then a level from 0 to 63. */
const TOPIC_BITS = 10;
/** Level l stands for 2^(−l / 4) of the word's largest φ. */
const LEVELS_PER_HALVING = 4;

export interface PackedTopics {
  count: number;
  alpha: number;
  /** How many entries each word of the vocabulary has. */
  sizes: Uint8Array;
  entries: Uint8Array;
}

/** `ratio` is φ over the word's largest φ. */
export function packEntry(topic: number, ratio: number): [number, number] {
  const word = topic | (Math.min(63, Math.round(-LEVELS_PER_HALVING * Math.log2(ratio))) << TOPIC_BITS);
  return [word & 255, word >> 8];
}

export function unpackTopics({ count, alpha, sizes, entries }: PackedTopics): TopicTable {
  const offsets = new Int32Array(sizes.length + 1);
  for (let word = 0; word < sizes.length; word++) offsets[word + 1] = offsets[word] + sizes[word];
  const total = offsets[sizes.length];
  if (entries.length !== 2 * total)
    throw new RangeError(`topics.entries has ${entries.length} bytes, expected ${2 * total}`);
  const ratios = Float32Array.from({ length: 64 }, (_, level) => 2 ** (-level / LEVELS_PER_HALVING));
  const topics = new Int32Array(total);
  const weights = new Float32Array(total);
  for (let e = 0; e < total; e++) {
    const word = entries[2 * e] | (entries[2 * e + 1] << 8);
    topics[e] = word & ((1 << TOPIC_BITS) - 1);
    weights[e] = ratios[word >> TOPIC_BITS];
    if (topics[e] >= count) throw new RangeError(`topics.entries names topic ${topics[e]} of ${count}`);
  }
  return { count, alpha, offsets, topics, weights };
}
