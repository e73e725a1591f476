import { FeatureCounter } from "./counter.ts";
import { countNgrams, creditSymbols, type Excerpt, excerpt } from "./ngrams.ts";
import type { Partition } from "./partition.ts";

const counter = new FeatureCounter();

/** Which character n-grams the text has as typed: case, disguise, tag names and link targets kept. */
export const surface: Partition<Excerpt> = {
  name: "surface",
  scaling: "naive-bayes",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: ({ surface: { codes }, links }, settings) =>
    excerpt(codes, codes.length, () => links.map(({ start }) => start), settings),
  vectorize: (symbols, space) => countNgrams(counter, symbols, space.settings.ngramBits).presence(),
  explain({ symbols, ranges }, contributions, ledger) {
    const credits = creditSymbols(counter, symbols.length, contributions);
    let at = 1;
    for (const [start, end] of ranges) {
      for (let i = start; i < end; i++) ledger.characters[i] += credits[at++];
      at++;
    }
  },
};
