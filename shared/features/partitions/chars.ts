import { wellKnownSpans } from "../../promotion/promotions.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Excerpt } from "../excerpt.ts";
import { blanked, creditExcerpt, excerpt } from "../excerpt.ts";
import { NgramVector } from "../ngram-counter.ts";
import type { Partition } from "../partition.ts";

/** The first character of the clean text that comes from this place in the surface, or from a later one. */
function offsetOf({ text }: PostView, place: number): number {
  let offset = 0;
  for (let end = text.length; offset < end; ) {
    const middle = (offset + end) >> 1;
    if (text.origins[middle] < place) offset = middle + 1;
    else end = middle;
  }
  return offset;
}

/** tf-idf of the character n-grams of the clean text. */
export const chars: Partition<Excerpt, NgramVector> = {
  name: "chars",
  scaling: "idf",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read(view, settings, workspace) {
    const linkOffsets = (): number[] => view.links.map(({ start }) => offsetOf(view, start));
    const spans = settings.promotions ? wellKnownSpans(view) : [];
    return blanked(
      excerpt(view.text.codes, view.text.length, linkOffsets, settings, workspace),
      spans.map(([start, end]) => [offsetOf(view, start), offsetOf(view, end)]),
    );
  },
  vectorize: (symbols, space, workspace) =>
    new NgramVector(symbols, space.settings.ngramBits, "log frequency", workspace),
  explain: (reading, vector, contributions, { letters }, workspace) =>
    creditExcerpt(reading, vector.creditSymbols(contributions, workspace), letters),
};
