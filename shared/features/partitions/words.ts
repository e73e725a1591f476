// Pivoted tf-idf, equation 3 of Arihisa, Sato and Nakagawa:
//   (1 + ln tf) / ((1 − s) + s · dl / avgdl) · idf

import { EMAIL_PLACEHOLDER, URL_PLACEHOLDER } from "../../text/placeholders.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Arena } from "../../wasm/arena.ts";
import type { CountedVector } from "../counter.ts";
import { countFeatures, perOccurrence, withLogFrequencies } from "../counter.ts";
import type { Partition, Reading } from "../partition.ts";
import type { FeatureSettings, FeatureSpace } from "../space.ts";

/** The hashes of the post's tokens. */
export function readWords({ tokens }: PostView, { dropAddresses }: FeatureSettings): Reading {
  const symbols = tokens.hashes;
  if (!dropAddresses) return { symbols };
  return {
    symbols: symbols.filter(
      (_, i) => tokens.placeholders[i] !== URL_PLACEHOLDER && tokens.placeholders[i] !== EMAIL_PLACEHOLDER,
    ),
  };
}

export interface WordVector extends CountedVector {
  /** Where among the symbols each occurrence is. */
  positions: Int32Array;
}

export function countWords(hashes: Int32Array, { vocabulary }: FeatureSpace, arena: Arena): WordVector {
  const known = arena.int32s(hashes.length);
  const positions = arena.int32s(hashes.length);
  let length = 0;
  for (let i = 0; i < hashes.length; i++) {
    const word = vocabulary.indexOf(hashes[i]);
    positions[length] = i;
    known[length] = word;
    length += 1 + (word >> 31);
  }
  const { size, indices, values, counts, occurrences } = countFeatures(known.subarray(0, length), arena);
  return { size, indices, values, counts, occurrences, positions };
}

export const words: Partition<Reading, WordVector> = {
  name: "words",
  scaling: "idf",
  unitLength: false,
  dimensions: (space) => space.vocabulary.words.length,
  read: readWords,
  vectorize(hashes, space, workspace) {
    const slope = space.settings.pivotSlope;
    const pivot = 1 - slope + (slope * hashes.length) / space.averageLength;
    return withLogFrequencies(countWords(hashes, space, workspace), 1 / pivot);
  },
  explain({ symbols }, vector, contributions, credits) {
    const each = perOccurrence(vector, contributions);
    const { hashes } = credits.view.tokens;
    const { positions, occurrences } = vector;
    for (let i = 0, dropped = 0; i < occurrences.length; i++) {
      // Dropped addresses put a token further on than its symbol.
      while (positions[i] + dropped < hashes.length - 1 && hashes[positions[i] + dropped] !== symbols[positions[i]])
        dropped++;
      credits.tokens[positions[i] + dropped] += each[occurrences[i]];
    }
  },
};
