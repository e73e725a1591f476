import type { Document } from "../text/document.ts";
import { FeatureCounter } from "./counter.ts";
import { countNgrams, creditSymbols, type Excerpt, excerpt } from "./ngrams.ts";
import type { Partition } from "./partition.ts";

function linkOffsets({ links, text }: Document): number[] {
  let offset = 0;
  return links.map(({ start }) => {
    while (offset < text.length && text.origins[offset] < start) offset++;
    return offset;
  });
}

const counter = new FeatureCounter();

/** tf-idf of the character n-grams of the clean text. */
export const chars: Partition<Excerpt> = {
  name: "chars",
  scaling: "idf",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: (document, settings) =>
    excerpt(document.text.codes, document.text.length, () => linkOffsets(document), settings),
  vectorize: (symbols, space) => countNgrams(counter, symbols, space.settings.ngramBits).logFrequency(1),
  explain({ symbols, ranges }, contributions, ledger) {
    const credits = creditSymbols(counter, symbols.length, contributions);
    const { origins } = ledger.document.text;
    let at = 1;
    for (const [start, end] of ranges) {
      for (let i = start; i < end; i++) ledger.characters[origins[i]] += credits[at++];
      at++;
    }
  },
};
