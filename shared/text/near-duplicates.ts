// MinHash over pairs of adjacent tokens, with banding to find the candidates (Broder 1997).
import { avalanche } from "../base/hash.ts";
import type { Kernel } from "../wasm/kernel.ts";
import { SIGNATURE_LENGTH } from "../wasm/limits.ts";

const MAX_TOKENS = 500;

/** By ../wasm/assembly/min-hash.ts. It lasts until the kernel's next call. */
export function signatureOf(tokenHashes: Int32Array, kernel: Kernel): Int32Array {
  const first = tokenHashes.subarray(0, MAX_TOKENS);
  const loops = kernel.begin();
  const signature = kernel.room(4 * SIGNATURE_LENGTH);
  loops.minHash(kernel.put(first), first.length, signature);
  return new Int32Array(kernel.buffer, signature, SIGNATURE_LENGTH);
}

export interface Closeness {
  /** The estimated Jaccard similarity from which two posts are near-duplicates. */
  similarity: number;
  /** Shorter bands find more of the pairs that only just reach it. */
  bandLength: number;
}

/** Pairs of indices that link up every cluster of near-duplicates. */
export function* nearDuplicates(
  signatures: Int32Array[],
  { similarity, bandLength }: Closeness,
): Generator<[number, number]> {
  for (let band = 0; band < SIGNATURE_LENGTH; band += bandLength) {
    const firstWithKey = new Map<number, number>();
    for (const [index, signature] of signatures.entries()) {
      const key = signature.subarray(band, band + bandLength).reduce((hash, value) => avalanche(hash ^ value), 0);
      const first = firstWithKey.get(key);
      if (first === undefined) firstWithKey.set(key, index);
      else if (signature.filter((value, k) => value === signatures[first][k]).length >= similarity * SIGNATURE_LENGTH) {
        yield [first, index];
      }
    }
  }
}
