// Which words a model keeps.
import type { WordUse } from "./extract-features.ts";

const MAX_WORDS = 50_000;
/** Keeps the model's size within its budget, whatever the script. */
const MAX_BYTES = 450_000;

/** The words of two posts or more, commonest first. */
export function chooseWords(uses: Iterable<WordUse>): WordUse[] {
  let bytes = 0;
  return [...uses]
    .filter(({ posts }) => posts >= 2)
    .sort((a, b) => b.posts - a.posts || (a.word < b.word ? -1 : 1))
    .slice(0, MAX_WORDS)
    .filter(({ word }) => {
      bytes += Buffer.byteLength(word) + 1;
      return bytes <= MAX_BYTES;
    });
}
