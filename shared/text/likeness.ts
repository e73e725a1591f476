// A post's MinHash signature, cut to one character for each value, which is small enough to log with every post.
import { avalanche, hashStep } from "../base/hash.ts";
import type { Kernel } from "../wasm/kernel.ts";
import { SIGNATURE_LENGTH } from "../wasm/limits.ts";
import { signatureOf } from "./near-duplicates.ts";

/** Shorter posts are alike by chance, so only their exact copies count. */
export const MIN_TOKENS = 8;
/** The estimated Jaccard similarity of their word pairs, from which a moderator sees two posts as one wave. */
const MIN_SIMILARITY = 0.6;
/** So near-copies have this many characters in common. */
export const MIN_SAME: number = Math.ceil(MIN_SIMILARITY * SIGNATURE_LENGTH);
const FIRST_CHARACTER = 48;
const VALUES = 64;

/** `textHash` stands for a short post's whole text, links and numbers included. */
export function likenessOf(tokenHashes: Int32Array, textHash: () => number, kernel: Kernel): string {
  const signature = signatureOf(tokenHashes.length < MIN_TOKENS ? Int32Array.of(textHash()) : tokenHashes, kernel);
  let likeness = "";
  for (let k = 0; k < SIGNATURE_LENGTH; k++)
    likeness += String.fromCharCode(FIRST_CHARACTER + ((avalanche(hashStep(k, signature[k])) >>> 0) % VALUES));
  return likeness;
}

/** Near-copies have one of these in common, since they differ in fewer places than there are pieces. */
export function piecesOfLikeness(likeness: string): string[] {
  const count = likeness ? SIGNATURE_LENGTH - MIN_SAME + 1 : 0;
  return Array.from({ length: count }, (_, i) => `${i} ${likeness.slice(2 * i, 2 * i + 2)}`);
}

export function areNearCopies(a: string, b: string): boolean {
  let same = 0;
  for (let k = 0; k < SIGNATURE_LENGTH; k++) if (a.charCodeAt(k) === b.charCodeAt(k)) same++;
  return same >= MIN_SAME;
}
