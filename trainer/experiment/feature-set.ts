import { partitionNamed } from "../../shared/partitions/index.ts";
import type { SparseVector } from "../../shared/partitions/partition.ts";
import { Vocabulary } from "../../shared/vocabulary.ts";
import { Design, NO_FOLD } from "../learn/design.ts";
import { ListReader } from "../learn/packed-lists.ts";
import type { Prepared } from "../learn/prepare.ts";
import { LOSSES, type LossName } from "../linear/losses.ts";
import { Matrix } from "../linear/matrix.ts";
import { solve, TOLERANCES } from "../linear/solve.ts";
import { seededRandom } from "../random.ts";
import { SPLIT_FOLDS, type Split } from "./splits.ts";

const COSTS: Record<string, number[]> = { hinge: [0.25, 1, 4, 16], logistic: [1, 8, 64, 512] };

/** Partitions side by side as one vector for each labelled post, each scaled as training scales it. */
export class FeatureSet {
  private readonly matrix: Matrix;
  private readonly squares: Float64Array;

  constructor({ digest, space: parts, targets, labelled }: Prepared, names: string[]) {
    const space = { ...parts, vocabulary: new Vocabulary(parts.words) };
    const scales: number[] = [];
    const rows = labelled.map(() => ({ indices: [] as number[], values: [] as number[] }));
    for (const name of names) {
      const partition = partitionNamed(name);
      const reader = new ListReader(digest.symbols[name]);
      rows.forEach((row, i) => {
        const { size, indices, values }: SparseVector = partition.vectorize(
          reader.read(digest.firstExamples[i]),
          space,
        );
        for (let entry = 0; entry < size; entry++) {
          row.indices.push(scales.length + indices[entry]);
          row.values.push(values[entry]);
        }
      });
      const design = new Design(partition, space, digest.symbols[name], targets, SPLIT_FOLDS, Infinity);
      design.load(targets.shares);
      const scaling = design.without(NO_FOLD);
      for (const scale of scaling.scales) scales.push(scale * scaling.gain);
    }
    this.matrix = new Matrix(
      new Float32Array(scales.length),
      rows.reduce((sum, { indices }) => sum + indices.length, 0),
    );
    for (const { indices, values } of rows)
      this.matrix.append({
        size: indices.length,
        indices: Int32Array.from(indices),
        values: Float32Array.from(values),
      });
    this.matrix.setScales(Float32Array.from(scales));
    this.squares = Float64Array.from(rows, (_, row) => this.matrix.square(row));
  }

  /** Every post's margin in each split, at the one C with the best mean validation accuracy (§5.1). */
  margins(labels: Int8Array, splits: Split[], loss: LossName): Float32Array[] {
    const { matrix, squares } = this;
    const factors = squares.map(() => 1);
    const tried = COSTS[loss].map((cost) =>
      splits.map(({ train }) => {
        const shares = new Float32Array(labels.length);
        for (const row of train) shares[row] = 1;
        const { bias } = solve(
          { matrix, factors, squares, labels, shares },
          { loss: LOSSES[loss], cost, tolerance: TOLERANCES[loss], random: seededRandom(1) },
        );
        return Float32Array.from(labels, (_, row) => matrix.dot(row) + bias);
      }),
    );
    const accuracies = tried.map((margins) =>
      meanAccuracy(
        margins,
        labels,
        splits.map(({ validation }) => validation),
      ),
    );
    return tried[accuracies.indexOf(Math.max(...accuracies))];
  }
}

export const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** `rows` has one list for each split. */
export function meanAccuracy(margins: Float32Array[], labels: Int8Array, rows: number[][]): number {
  return mean(rows.map((list, split) => mean(list.map((row) => Number(margins[split][row] > 0 === labels[row] > 0)))));
}
