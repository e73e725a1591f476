// One partition's feature vectors for all examples, scaled afresh for each fold.
import type { FeatureSpace } from "../shared/features.ts";
import { levels, quantise } from "../shared/model/quantise.ts";
import type { Partition, SparseVector } from "../shared/partitions/partition.ts";
import type { Matrix } from "./linear/matrix.ts";
import type { Problem } from "./linear/solve.ts";
import { ListReader, type PackedLists } from "./packed-lists.ts";
import { type ClassFrequencies, type Frequencies, fitScales } from "./scaling.ts";

/** By example. The labelled ones come first, and only they have entries in the three arrays. */
export interface Targets {
  labels: Int8Array;
  shares: Float32Array;
  folds: Int8Array;
  examples: number;
}

export interface Fold extends Problem {
  scales: { max: number; codes: Int8Array };
  /** The constant that all values were multiplied by, so that one range of costs suits every partition. */
  gain: number;
}

export const NO_FOLD = -1;

function tally(frequencies: Frequencies, indices: Int32Array, start: number, end: number, share: number): void {
  frequencies.posts += share;
  for (let e = start; e < end; e++) frequencies.features[indices[e]] += share;
}

export class Design {
  private readonly partition: Partition;
  private readonly space: FeatureSpace;
  private readonly targets: Targets;
  private readonly raw: Matrix;
  private readonly scaled: Matrix;
  private readonly frequencies: ClassFrequencies;

  constructor(partition: Partition, space: FeatureSpace, symbols: PackedLists[], targets: Targets) {
    this.partition = partition;
    this.space = space;
    this.targets = targets;
    const reader = new ListReader(symbols);
    const vectorOf = (example: number): SparseVector => partition.vectorize(reader.read(example), space);
    const columns = partition.dimensions(space);
    const none = (): Frequencies => ({ posts: 0, features: new Float32Array(columns) });
    this.frequencies = { spam: none(), ham: none(), unlabelled: none() };
    const { labels, shares, examples } = targets;

    const starts = new Int32Array(labels.length + 1);
    for (let example = 0; example < (partition.scaling === "idf" ? examples : labels.length); example++) {
      const { size, indices } = vectorOf(example);
      if (example >= labels.length) tally(this.frequencies.unlabelled, indices, 0, size, 1);
      else {
        tally(this.frequencies[labels[example] > 0 ? "spam" : "ham"], indices, 0, size, shares[example]);
        starts[example + 1] = starts[example] + size;
      }
    }
    const entries = starts[labels.length];
    this.raw = { columns, starts, indices: new Int32Array(entries), values: new Float32Array(entries) };
    this.scaled = { ...this.raw, values: new Float32Array(entries) };
    for (let example = 0; example < labels.length; example++) {
      const { size, indices, values } = vectorOf(example);
      this.raw.indices.set(indices.subarray(0, size), starts[example]);
      this.raw.values.set(values.subarray(0, size), starts[example]);
    }
  }

  /** The problem with one fold held out, of the scaling too. It is overwritten by the next call. */
  without(fold: number): Fold {
    const { labels, folds } = this.targets;
    const { starts, indices, values } = this.raw;
    const frequencies = {
      ...this.frequencies,
      spam: structuredClone(this.frequencies.spam),
      ham: structuredClone(this.frequencies.ham),
    };
    const shares = this.targets.shares.map((share, row) => {
      if (folds[row] !== fold) return share;
      tally(frequencies[labels[row] > 0 ? "spam" : "ham"], indices, starts[row], starts[row + 1], -share);
      return 0;
    });
    const scales = quantise(fitScales(this.partition.scaling, frequencies, this.space.settings.idf));
    const level = levels(scales.max);
    const scaleOf = Float32Array.from(scales.codes, (code) => level[code]);

    const scaled = this.scaled.values;
    const squares = new Float64Array(labels.length);
    for (let row = 0; row < labels.length; row++) {
      const end = starts[row + 1];
      let sum = 0;
      for (let e = starts[row]; e < end; e++) {
        const value = values[e] * scaleOf[indices[e]];
        scaled[e] = value;
        sum += value * value;
      }
      squares[row] = sum;
    }
    const meanSquare = squares.reduce((sum, square) => sum + square, 0) / labels.length;
    const gain = this.partition.unitLength || meanSquare === 0 ? 1 : 1 / Math.sqrt(meanSquare);
    for (let row = 0; row < labels.length; row++) {
      const factor = this.partition.unitLength && squares[row] > 0 ? 1 / Math.sqrt(squares[row]) : gain;
      for (let e = starts[row], end = starts[row + 1]; e < end; e++) scaled[e] *= factor;
      squares[row] *= factor * factor;
    }
    return { matrix: this.scaled, squares, labels, shares, scales, gain };
  }
}
