import type { Excerpt } from "../excerpt.ts";
import { creditExcerpt, excerpt } from "../excerpt.ts";
import { NgramVector } from "../ngram-counter.ts";
import type { Partition } from "../partition.ts";

/** Which character n-grams the text has as typed: case, disguise, tag names and link targets kept. */
export const surface: Partition<Excerpt, NgramVector> = {
  name: "surface",
  scaling: "naive-bayes",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: ({ surface: { codes }, links }, settings, workspace) =>
    excerpt(codes, codes.length, () => links.map(({ start }) => start), settings, workspace),
  vectorize: (symbols, space, workspace) => new NgramVector(symbols, space.settings.ngramBits, "presence", workspace),
  explain: (reading, vector, contributions, { characters }, workspace) =>
    creditExcerpt(reading, vector.creditSymbols(contributions, workspace), characters),
};
