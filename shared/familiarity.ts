import type { Vocabulary } from "./vocabulary.ts";

/** No model asks for more known words than this. */
export const ENOUGH_KNOWN_WORDS = 20;

/** Distinct words that the model has seen labelled. It is an amount, so gibberish cannot dilute it. */
export function countKnownWords(tokenHashes: Int32Array, vocabulary: Vocabulary, known: Uint8Array): number {
  const seen = new Set<number>();
  for (let i = 0; i < tokenHashes.length && seen.size < ENOUGH_KNOWN_WORDS; i++) {
    const word = vocabulary.indexOf(tokenHashes[i]);
    if (word >= 0 && known[word]) seen.add(word);
  }
  return seen.size;
}
