import { partitionNamed } from "../../shared/features/partitions/index.ts";
import type { SparseVector } from "../../shared/wasm/kernel-vector.ts";
import { mean } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { FoldMatrix, NO_FOLD } from "../fit/fold-matrix.ts";
import { LOSSES, type LossName } from "../linear/losses.ts";
import { Matrix } from "../linear/matrix.ts";
import { solve, TOLERANCES } from "../linear/solve.ts";
import type { Prepared } from "../prepare/prepare.ts";
import { featureSpaceOf } from "../prepare/prepare.ts";
import { SPLIT_FOLDS, type Split } from "./splits.ts";

const COSTS: Record<string, number[]> = { hinge: [0.25, 1, 4, 16], logistic: [1, 8, 64, 512] };

/** One partition's vector for each labelled post, and each column's scale as training would fit it. */
export interface ScaledPartition {
  vectors: SparseVector[];
  scales: number[];
}

export function scalePartition({ extracted, space, targets, labelled }: Prepared, name: string): ScaledPartition {
  const symbols = extracted.symbols[name];
  const foldMatrix = new FoldMatrix(
    partitionNamed(name),
    featureSpaceOf(space),
    symbols,
    targets,
    SPLIT_FOLDS,
    Infinity,
  );
  foldMatrix.load(targets.sampleWeights);
  const { scales, gain } = foldMatrix.without(NO_FOLD);
  const vectors = labelled.map((_, row) => {
    const { size, indices, values } = foldMatrix.vectorOf(extracted.firstExamples[row]);
    return { size, indices: indices.slice(), values: values.slice() };
  });
  return { vectors, scales: Array.from(scales, (scale) => scale * gain) };
}

/** Partitions side by side, as one vector for each labelled post. */
export class FeatureSet {
  private readonly matrix: Matrix;
  private readonly squares: Float64Array;

  constructor(partitions: ScaledPartition[]) {
    const scales: number[] = [];
    const rows = partitions[0].vectors.map(() => ({ indices: [] as number[], values: [] as number[] }));
    for (const partition of partitions) {
      partition.vectors.forEach(({ size, indices, values }, row) => {
        for (let entry = 0; entry < size; entry++) {
          rows[row].indices.push(scales.length + indices[entry]);
          rows[row].values.push(values[entry]);
        }
      });
      for (const scale of partition.scales) scales.push(scale);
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
        const sampleWeights = new Float32Array(labels.length);
        for (const row of train) sampleWeights[row] = 1;
        const { bias } = solve(
          { matrix, factors, squares, labels, sampleWeights },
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

/** `rows` has one list for each split. */
export function meanAccuracy(margins: Float32Array[], labels: Int8Array, rows: number[][]): number {
  return mean(rows.map((list, split) => mean(list.map((row) => Number(margins[split][row] > 0 === labels[row] > 0)))));
}
