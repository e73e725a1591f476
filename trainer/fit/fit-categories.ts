// Masuda and Fukumoto's kinds of spam: one SVM for each against the rest, on the `words` features.

import { words } from "../../shared/features/partitions/words.ts";
import { type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import { LOSSES } from "../linear/losses.ts";
import { solve, TOLERANCES } from "../linear/solve.ts";
import type { Prepared } from "../prepare/prepare.ts";
import { featureSpaceOf } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import { FoldMatrix, NO_FOLD } from "./fold-matrix.ts";

const MIN_ROWS = 3;
const MAX_ROWS = 20_000;
const MAX_CATEGORIES = 50;
/** Keeps the model's size within its budget: with many categories, each has weights for the commonest words only. */
const MAX_WEIGHTS = 250_000;

export function fitCategories(
  { labelled, extracted, space, targets }: Prepared,
  { seed, folds }: TrainSettings,
): { name: string; bias: number; weights: QuantisedTable }[] {
  const categoryOf = (example: number): string | undefined => {
    const { label, category } = labelled[extracted.examples[example].row];
    return label === "spam" ? category : undefined;
  };
  const random = seededRandom(seed);
  const examples = shuffle(extracted.firstExamples.slice(0, labelled.length).filter(categoryOf), random).slice(
    0,
    MAX_ROWS,
  );
  const sizes = new Map<string, number>();
  for (const name of examples.map(categoryOf) as string[]) sizes.set(name, (sizes.get(name) ?? 0) + 1);
  const names = [...sizes]
    .filter(([, size]) => size >= MIN_ROWS)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_CATEGORIES)
    .map(([name]) => name);
  if (names.length < 2) return [];

  const foldMatrix = new FoldMatrix(words, featureSpaceOf(space), extracted.tokens, targets, folds, Infinity);
  const sampleWeights = new Float32Array(targets.sampleWeights.length);
  for (const example of examples) sampleWeights[example] = 1;
  foldMatrix.load(sampleWeights);
  const problem = foldMatrix.without(NO_FOLD);
  return names.map((name) => {
    const labels = Int8Array.from(foldMatrix.loaded, (example) => (categoryOf(example) === name ? 1 : -1));
    const { bias } = solve(
      { ...problem, labels },
      { loss: LOSSES["squared-hinge"], cost: 1, tolerance: TOLERANCES["squared-hinge"], random },
    );
    const weights = problem.matrix.weights().subarray(0, MAX_WEIGHTS / names.length);
    return {
      name,
      bias,
      weights: quantise(weights.map((weight, word) => weight * problem.scales[word] * problem.gain)),
    };
  });
}
