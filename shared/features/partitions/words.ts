// Pivoted tf-idf, equation 3 of Arihisa, Sato and Nakagawa:
//   (1 + ln tf) / ((1 − s) + s · dl / avgdl) · idf

import { EMAIL_PLACEHOLDER, URL_PLACEHOLDER } from "../../text/placeholders.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Workspace } from "../../wasm/workspace.ts";
import { CountedVector } from "../counter.ts";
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

export function countWords(hashes: Int32Array, space: FeatureSpace, workspace: Workspace): CountedVector {
  const { kernel } = workspace;
  const { length } = hashes;
  const loops = kernel.begin();
  const vector = new CountedVector(space.vocabulary.putIndices(hashes, kernel), length, workspace);
  const slope = space.settings.pivotSlope;
  const pivot = 1 - slope + (slope * length) / space.averageLength;
  loops.logFrequencies(vector.size, vector.countsAt, 1 / pivot, vector.valuesAt);
  return vector;
}

export const words: Partition<Reading, CountedVector> = {
  name: "words",
  scaling: "idf",
  unitLength: false,
  dimensions: (space) => space.vocabulary.words.length,
  read: readWords,
  vectorize: countWords,
  explain({ symbols }, vector, contributions, credits) {
    const { hashes } = credits.view.tokens;
    for (let i = 0, token = 0; i < symbols.length; i++, token++) {
      // Dropped addresses put a token further on than its symbol.
      while (hashes[token] !== symbols[i]) token++;
      credits.tokens[token] += vector.shareOf(i, contributions);
    }
  },
};
