import { wellKnownSpans } from "../../promotion/promotions.ts";
import type { Excerpt } from "../excerpt.ts";
import { blanked, creditExcerpt, excerpt } from "../excerpt.ts";
import { NgramVector } from "../ngram-counter.ts";
import type { Partition } from "../partition.ts";

/** Which character n-grams the text has as typed: case, disguise, tag names and link targets kept. */
export const surface: Partition<Excerpt, NgramVector> = {
  name: "surface",
  scaling: "naive-bayes",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read(view, settings, workspace) {
    const { codes } = view.surface;
    const read = excerpt(codes, codes.length, () => view.links.map(({ start }) => start), settings, workspace);
    return settings.promotions ? blanked(read, wellKnownSpans(view)) : read;
  },
  vectorize: (symbols, space, workspace) => new NgramVector(symbols, space.settings.ngramBits, "presence", workspace),
  explain: (reading, vector, contributions, { characters }, workspace) =>
    creditExcerpt(reading, vector.creditSymbols(contributions, workspace), characters),
};
