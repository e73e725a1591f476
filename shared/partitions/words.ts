// Pivoted tf-idf, equation 3 of Arihisa, Sato and Nakagawa:
//   (1 + ln tf) / ((1 − s) + s · dl / avgdl) · idf
import type { FeatureSettings, FeatureSpace } from "../features.ts";
import type { Document } from "../text/document.ts";
import { EMAIL_TAG, URL_TAG } from "../text/tags.ts";
import { FeatureCounter } from "./counter.ts";
import type { Partition, Reading } from "./partition.ts";

/** The hashes of the post's tokens. */
export function readWords({ tokens }: Document, { dropAddresses }: FeatureSettings): Reading {
  const symbols = tokens.hashes.subarray(0, tokens.count);
  if (!dropAddresses) return { symbols };
  return { symbols: symbols.filter((_, i) => tokens.tags[i] !== URL_TAG && tokens.tags[i] !== EMAIL_TAG) };
}

export function countWords(counter: FeatureCounter, hashes: Int32Array, { vocabulary }: FeatureSpace): FeatureCounter {
  const occurrences = counter.begin(hashes.length);
  let length = 0;
  for (let i = 0; i < hashes.length; i++) {
    const word = vocabulary.indexOf(hashes[i]);
    if (word >= 0) occurrences[length++] = word;
  }
  return counter.count(length);
}

const counter = new FeatureCounter();

export const words: Partition = {
  name: "words",
  scaling: "idf",
  unitLength: false,
  dimensions: (space) => space.vocabulary.words.length,
  read: readWords,
  vectorize(hashes, space) {
    const slope = space.settings.pivotSlope;
    const pivot = 1 - slope + (slope * hashes.length) / space.averageLength;
    return countWords(counter, hashes, space).logFrequency(1 / pivot);
  },
  explain({ symbols }, contributions, ledger) {
    const shares = counter.shareOut(contributions);
    const { hashes, count } = ledger.document.tokens;
    for (let token = 0, symbol = 0, known = 0; token < count && symbol < symbols.length; token++) {
      if (hashes[token] !== symbols[symbol]) continue;
      if (ledger.space.vocabulary.indexOf(symbols[symbol++]) >= 0)
        ledger.tokens[token] += shares[counter.occurrences[known++]];
    }
  },
};
