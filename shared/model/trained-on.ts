// A Bloom filter of the labelled posts that a model learnt from, by their `textKey`s.

/** One post in 15,000 is then wrongly taken for a training row. Past the size limit more are, and none is ever missed. */
const BITS_PER_POST = 20;
const MAX_BYTES = 250_000;

export interface TrainedOn {
  hashes: number;
  bits: Uint8Array;
}

function bitsOf(key: string, { hashes, bits }: TrainedOn): number[] {
  const [start, step] = [key.slice(0, 8), key.slice(8)].map((half) => Number.parseInt(half, 16));
  return Array.from({ length: hashes }, (_, i) => (start + i * step + i ** 3) % (8 * bits.length));
}

export function recordTrainedOn(keys: string[]): TrainedOn {
  const bits = new Uint8Array(Math.min(MAX_BYTES, Math.ceil((BITS_PER_POST * keys.length) / 8)));
  const filter = { hashes: Math.ceil((Math.LN2 * 8 * bits.length) / keys.length), bits };
  for (const key of keys) for (const bit of bitsOf(key, filter)) bits[bit >> 3] |= 1 << (bit & 7);
  return filter;
}

export function wasTrainedOn(filter: TrainedOn, key: string): boolean {
  return bitsOf(key, filter).every((bit) => filter.bits[bit >> 3] & (1 << (bit & 7)));
}
