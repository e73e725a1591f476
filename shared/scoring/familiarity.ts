import type { Vocabulary } from "../features/vocabulary.ts";
import { ENOUGH_KNOWN_WORDS } from "../model/schema.ts";

/** In tokens. A few English names scattered through a long Japanese article do not make it familiar. */
const PASSAGE = 60;

/** The most distinct known words in any one passage. It is an amount, so padding cannot dilute it. */
export function countKnownWords(tokenHashes: Int32Array, vocabulary: Vocabulary, known: Uint8Array): number {
  const inPassage: number[] = [];
  const positions: number[] = [];
  let most = 0;
  for (let i = 0; i < tokenHashes.length && most < ENOUGH_KNOWN_WORDS; i++) {
    if (positions.length > 0 && positions[0] <= i - PASSAGE) {
      positions.shift();
      inPassage.shift();
    }
    const word = vocabulary.indexOf(tokenHashes[i]);
    if (word < 0 || !known[word] || inPassage.includes(word)) continue;
    positions.push(i);
    most = Math.max(most, inPassage.push(word));
  }
  return most;
}
