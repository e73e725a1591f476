// Masuda and Fukumoto's kinds of spam: one SVM for each against the rest, on the `words` features.
import { type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import { words } from "../../shared/partitions/words.ts";
import { Vocabulary } from "../../shared/vocabulary.ts";
import { LOSSES } from "../linear/losses.ts";
import { solve, TOLERANCES } from "../linear/solve.ts";
import { seededRandom, shuffle } from "../random.ts";
import { Design, NO_FOLD } from "./design.ts";
import type { Prepared } from "./prepare.ts";
import type { TrainSettings } from "./settings.ts";

const MIN_ROWS = 3;
const MAX_ROWS = 20_000;
const MAX_CATEGORIES = 50;
/** Keeps the model's size within its budget: with many categories, each has weights for the commonest words only. */
const MAX_WEIGHTS = 250_000;

export function fitCategories(
  { labelled, digest, space, targets }: Prepared,
  { seed, folds }: TrainSettings,
): { name: string; bias: number; weights: QuantisedTable }[] {
  const categoryOf = (example: number): string | undefined => {
    const { label, category } = labelled[digest.examples[example].row];
    return label === "spam" ? category : undefined;
  };
  const random = seededRandom(seed);
  const examples = shuffle(digest.firstExamples.slice(0, labelled.length).filter(categoryOf), random).slice(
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

  const design = new Design(
    words,
    { ...space, vocabulary: new Vocabulary(space.words) },
    digest.tokens,
    targets,
    folds,
    Infinity,
  );
  const shares = new Float32Array(targets.shares.length);
  for (const example of examples) shares[example] = 1;
  design.load(shares);
  const problem = design.without(NO_FOLD);
  return names.map((name) => {
    const labels = Int8Array.from(design.loaded, (example) => (categoryOf(example) === name ? 1 : -1));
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
