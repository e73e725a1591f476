// MinHash over pairs of adjacent tokens, with banding to find the candidates (Broder 1997).
import { avalanche, hashStep } from "../base/hash.ts";

export const SIGNATURE_LENGTH = 32;
const MAX_TOKENS = 500;

const MULTIPLIERS = Int32Array.from({ length: SIGNATURE_LENGTH }, (_, i) => avalanche(i + 1) | 1);

export function signatureOf(tokenHashes: Int32Array): Int32Array {
  const signature = new Int32Array(SIGNATURE_LENGTH).fill(0x7fffffff);
  for (let i = 0; i < tokenHashes.length && i < MAX_TOKENS; i++) {
    const pair = avalanche(hashStep(Math.imul(i > 0 ? tokenHashes[i - 1] : 0, 31), tokenHashes[i]));
    for (let k = 0; k < SIGNATURE_LENGTH; k++) signature[k] = Math.min(signature[k], Math.imul(pair, MULTIPLIERS[k]));
  }
  return signature;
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
