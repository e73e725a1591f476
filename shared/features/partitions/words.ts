// Pivoted tf-idf, equation 3 of Arihisa, Sato and Nakagawa:
//   (1 + ln tf) / ((1 − s) + s · dl / avgdl) · idf

import { EMAIL_PLACEHOLDER, URL_PLACEHOLDER } from "../../text/placeholders.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Workspace } from "../../wasm/workspace.ts";
import type { CountedVector } from "../counter.ts";
import { perOccurrence } from "../counter.ts";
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

/** By ../../wasm/assembly/words.ts. */
export function countWords(hashes: Int32Array, space: FeatureSpace, workspace: Workspace): CountedVector {
  const { kernel } = workspace;
  const { length } = hashes;
  const loops = kernel.begin();
  const occurrences = space.vocabulary.putIndices(hashes, kernel);
  const indices = kernel.room(4 * length);
  const counts = kernel.room(4 * length);
  const values = kernel.room(4 * length);
  const size = loops.countWords(occurrences, length, indices, counts);
  const slope = space.settings.pivotSlope;
  loops.logFrequencies(size, counts, 1 / (1 - slope + (slope * length) / space.averageLength), values);
  return {
    size,
    indices: workspace.int32sAt(indices, size),
    values: workspace.float32sAt(values, size),
    counts: workspace.int32sAt(counts, size),
    occurrences: workspace.int32sAt(occurrences, length),
  };
}

export const words: Partition<Reading, CountedVector> = {
  name: "words",
  scaling: "idf",
  unitLength: false,
  dimensions: (space) => space.vocabulary.words.length,
  read: readWords,
  vectorize: countWords,
  explain({ symbols }, vector, contributions, credits) {
    const each = perOccurrence(vector, contributions);
    const { hashes } = credits.view.tokens;
    const { occurrences } = vector;
    for (let i = 0, token = 0; i < symbols.length; i++, token++) {
      // Dropped addresses put a token further on than its symbol.
      while (hashes[token] !== symbols[i]) token++;
      if (occurrences[i] >= 0) credits.tokens[token] += each[occurrences[i]];
    }
  },
};
