import type { Document } from "../text/document.ts";
import { type Excerpt, excerpt } from "./excerpt.ts";
import { NgramCounter } from "./ngram-counter.ts";
import type { Partition } from "./partition.ts";

function linkOffsets({ links, text }: Document): number[] {
  let offset = 0;
  return links.map(({ start }) => {
    while (offset < text.length && text.origins[offset] < start) offset++;
    return offset;
  });
}

const counter = new NgramCounter();

/** tf-idf of the character n-grams of the clean text. */
export const chars: Partition<Excerpt> = {
  name: "chars",
  scaling: "idf",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: (document, settings) =>
    excerpt(document.text.codes, document.text.length, () => linkOffsets(document), settings),
  vectorize: (symbols, space) => counter.count(symbols, space.settings.ngramBits).logFrequency(),
  explain({ ranges }, contributions, ledger) {
    const credits = counter.creditSymbols(contributions);
    const { origins } = ledger.document.text;
    const { characters } = ledger;
    let at = 1;
    for (const [start, end] of ranges) {
      for (let i = start; i < end; i++) characters[origins[i]] += credits[at++];
      at++;
    }
  },
};
