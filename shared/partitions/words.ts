// Pivoted tf-idf, equation 3 of Arihisa, Sato and Nakagawa:
//   (1 + ln tf) / ((1 − s) + s · dl / avgdl) · idf
import type { FeatureSettings, FeatureSpace } from "../features.ts";
import { int32s } from "../slab.ts";
import type { Document } from "../text/document.ts";
import { EMAIL_TAG, URL_TAG } from "../text/tags.ts";
import type { Vocabulary } from "../vocabulary.ts";
import { FeatureCounter } from "./counter.ts";
import type { Partition, Reading } from "./partition.ts";

/** The hashes of the post's tokens. */
export function readWords({ tokens }: Document, { dropAddresses }: FeatureSettings): Reading {
  const symbols = tokens.hashes;
  if (!dropAddresses) return { symbols };
  return { symbols: symbols.filter((_, i) => tokens.tags[i] !== URL_TAG && tokens.tags[i] !== EMAIL_TAG) };
}

const counter = new FeatureCounter();
/** What the counter holds, and where in `hashes` each of its occurrences is. */
let counted: { hashes: Int32Array; vocabulary: Vocabulary; positions: Int32Array } | undefined;

/** `words` and `topics` ask for the same counts in turn, so the latest are kept. */
export function countWords(hashes: Int32Array, { vocabulary }: FeatureSpace): FeatureCounter {
  if (counted?.hashes === hashes && counted.vocabulary === vocabulary) return counter;
  const occurrences = counter.begin(hashes.length);
  const positions = int32s(hashes.length);
  let length = 0;
  for (let i = 0; i < hashes.length; i++) {
    const word = vocabulary.indexOf(hashes[i]);
    positions[length] = i;
    occurrences[length] = word;
    length += 1 + (word >> 31);
  }
  counted = { hashes, vocabulary, positions: positions.subarray(0, length) };
  return counter.count(length);
}

export const words: Partition = {
  name: "words",
  scaling: "idf",
  unitLength: false,
  dimensions: (space) => space.vocabulary.words.length,
  read: readWords,
  vectorize(hashes, space) {
    const slope = space.settings.pivotSlope;
    const pivot = 1 - slope + (slope * hashes.length) / space.averageLength;
    return countWords(hashes, space).logFrequency(1 / pivot);
  },
  explain({ symbols }, contributions, ledger) {
    const shares = counter.shareOut(contributions);
    const { hashes } = ledger.document.tokens;
    const positions = counted?.positions ?? [];
    for (let i = 0, dropped = 0; i < positions.length; i++) {
      // Dropped addresses put a token further on than its symbol.
      while (positions[i] + dropped < hashes.length - 1 && hashes[positions[i] + dropped] !== symbols[positions[i]])
        dropped++;
      const token = positions[i] + dropped;
      ledger.tokens[token] += shares[counter.occurrences[i]];
    }
  },
};
