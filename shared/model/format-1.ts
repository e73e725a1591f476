// What format 1 does not hold, worked out from what it does.

import type { Evidence } from "../features/familiarity.ts";
import { pairsOf } from "../features/familiarity.ts";
import { Vocabulary } from "../features/vocabulary.ts";

/** Its words come commonest first, and these are enough to tell which letters were written. */
const WORDS_READ = 10_000;

/** Format 1 marks no word as known in a script that only spammers wrote, so its marks are not used. */
export function evidenceOfFormat1(vocabulary: Vocabulary): Evidence {
  const pairs = new Set<string>();
  for (const word of vocabulary.words.slice(0, WORDS_READ)) {
    const codes = Array.from(word, (letter) => letter.codePointAt(0) as number);
    pairsOf(codes, 0, codes.length, (a, b) => pairs.add(String.fromCodePoint(a, b)));
  }
  return {
    vocabulary,
    knownWords: new Uint8Array(vocabulary.words.length).fill(1),
    pairs: new Vocabulary([...pairs]),
    spamDomains: new Vocabulary([]),
  };
}
