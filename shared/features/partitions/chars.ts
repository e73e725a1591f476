import type { PostView } from "../../text/post-view.ts";
import type { Excerpt } from "../excerpt.ts";
import { creditExcerpt, excerpt } from "../excerpt.ts";
import { NgramVector } from "../ngram-counter.ts";
import type { Partition } from "../partition.ts";

function linkOffsets({ links, text }: PostView): number[] {
  return links.map(({ start }) => {
    // The first character that comes from there or later.
    let offset = 0;
    for (let end = text.length; offset < end; ) {
      const middle = (offset + end) >> 1;
      if (text.origins[middle] < start) offset = middle + 1;
      else end = middle;
    }
    return offset;
  });
}

/** tf-idf of the character n-grams of the clean text. */
export const chars: Partition<Excerpt, NgramVector> = {
  name: "chars",
  scaling: "idf",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: (view, settings, workspace) =>
    excerpt(view.text.codes, view.text.length, () => linkOffsets(view), settings, workspace),
  vectorize: (symbols, space, workspace) =>
    new NgramVector(symbols, space.settings.ngramBits, "log frequency", workspace),
  explain: (reading, vector, contributions, { letters }, workspace) =>
    creditExcerpt(reading, vector.creditSymbols(contributions, workspace), letters),
};
