import { range } from "../base/arrays.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import type { Prepared } from "../prepare/prepare.ts";

export const SPLIT_FOLDS = 10;

export interface Split {
  train: number[];
  test: number[];
  validation: number[];
}

/** Five 6:3:1 splits, each a rotation of ten folds that keep writers and near-duplicates together. Training rows are shuffled. */
export function fiveSplits({ labelled, extracted, targets }: Prepared, seed: number): Split[] {
  const random = seededRandom(seed);
  return range(5).map((split) => {
    const part = (from: number, to: number): number[] =>
      range(labelled.length).filter((row) => {
        const place = (targets.folds[extracted.firstExamples[row]] + 2 * split) % SPLIT_FOLDS;
        return place >= from && place < to;
      });
    return { train: shuffle(part(0, 6), random), test: part(6, 9), validation: part(9, 10) };
  });
}
