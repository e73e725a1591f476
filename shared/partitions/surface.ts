import { type Excerpt, excerpt } from "./excerpt.ts";
import { NgramCounter } from "./ngram-counter.ts";
import type { Partition } from "./partition.ts";

const counter = new NgramCounter();

/** Which character n-grams the text has as typed: case, disguise, tag names and link targets kept. */
export const surface: Partition<Excerpt> = {
  name: "surface",
  scaling: "naive-bayes",
  unitLength: true,
  dimensions: (space) => 2 ** space.settings.ngramBits,
  read: ({ surface: { codes }, links }, settings) =>
    excerpt(codes, codes.length, () => links.map(({ start }) => start), settings),
  vectorize: (symbols, space) => counter.count(symbols, space.settings.ngramBits).presence(),
  explain({ ranges }, contributions, ledger) {
    const credits = counter.creditSymbols(contributions);
    const { characters } = ledger;
    let at = 1;
    for (const [start, end] of ranges) {
      for (let i = start; i < end; i++) characters[i] += credits[at++];
      at++;
    }
  },
};
