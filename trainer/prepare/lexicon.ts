// Which words a model keeps, and which of them count as evidence for the `unfamiliar` guard.
import { ENOUGH_KNOWN_WORDS } from "../../shared/model/schema.ts";
import type { WordUse } from "./extract-features.ts";
import { scriptOf } from "./writing-systems.ts";

const MAX_WORDS = 50_000;
/** Keeps the model's size within its budget, whatever the script. */
const MAX_BYTES = 450_000;
/** A script is familiar when some word of it is in this share of the ham. */
const MIN_HAM_SHARE = 0.002;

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

/** Where only spammers have written a script, its everyday words look like spam, so they prove nothing. */
export function knownWords(words: WordUse[], hamPosts: number): Uint8Array {
  const scripts = words.map(({ word }) => scriptOf(word));
  const familiar = new Set(
    scripts.filter((script, i) => script && words[i].ham >= Math.max(2, MIN_HAM_SHARE * hamPosts)),
  );
  return Uint8Array.from(words, ({ labelled }, i) => Number(labelled > 0 && familiar.has(scripts[i])));
}

const FEWEST_KNOWN_WORDS = 2;
const SPAM_SHARE_BELOW_MINIMUM = 0.03;

/** As many known words as nearly all of the training spam has: few for comments, more for articles. */
export function minKnownWords(countsInSpam: number[]): number {
  const sorted = countsInSpam.toSorted((a, b) => a - b);
  const low = sorted[Math.floor(SPAM_SHARE_BELOW_MINIMUM * sorted.length)];
  return Math.min(ENOUGH_KNOWN_WORDS, Math.max(FEWEST_KNOWN_WORDS, low));
}
