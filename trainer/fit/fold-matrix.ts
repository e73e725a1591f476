// One partition's feature vectors, scaled afresh for each fold.

import type { Partition } from "../../shared/features/partition.ts";
import type { FeatureSpace } from "../../shared/features/space.ts";
import { levels, type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import type { SparseVector } from "../../shared/wasm/kernel-vector.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../base/arrays.ts";
import { Matrix } from "../linear/matrix.ts";
import type { LinearProblem } from "../linear/solve.ts";
import type { PackedLists } from "../prepare/packed-lists.ts";
import { ListReader } from "../prepare/packed-lists.ts";
import type { Targets } from "../prepare/prepare.ts";
import { type Frequencies, fitScales } from "./scaling.ts";

export interface Scaling {
  table: QuantisedTable;
  scales: Float32Array;
  /** The constant that all values are multiplied by, so that one range of costs suits every partition. */
  gain: number;
}

export interface LinearModel {
  weights: Float32Array;
  bias: number;
}

export const NO_FOLD = -1;
/** Unlabelled posts refine idf, and this many are enough. */
const MAX_UNLABELLED = 10_000;

export class FoldMatrix {
  readonly targets: Targets;
  /** How many features each labelled example has. */
  readonly sizes: Int32Array;
  /** The example in each row of the matrix. */
  loaded: number[] = [];
  private readonly partition: Partition;
  private readonly space: FeatureSpace;
  private readonly reader: ListReader;
  private readonly workspace = new Workspace();
  private readonly matrix: Matrix;
  private loadedWeights: Float32Array = new Float32Array(0);
  private readonly spam: Frequencies[];
  private readonly ham: Frequencies[];
  private readonly unlabelled: Frequencies;

  constructor(
    partition: Partition,
    space: FeatureSpace,
    symbols: PackedLists[],
    targets: Targets,
    folds: number,
    capacity: number,
  ) {
    this.partition = partition;
    this.space = space;
    this.targets = targets;
    this.reader = new ListReader(symbols);
    const none = (): Frequencies => ({ posts: 0, features: new Float32Array(partition.dimensions(space)) });
    this.spam = range(folds).map(none);
    this.ham = range(folds).map(none);
    this.unlabelled = none();
    const { labels, sampleWeights } = targets;
    this.sizes = new Int32Array(labels.length);
    for (let example = 0; example < labels.length; example++) {
      const vector = this.vectorOf(example);
      this.sizes[example] = vector.size;
      tally((labels[example] > 0 ? this.spam : this.ham)[targets.folds[example]], vector, sampleWeights[example]);
    }
    const last = partition.scaling === "idf" ? Math.min(targets.examples, labels.length + MAX_UNLABELLED) : 0;
    for (let example = labels.length; example < last; example++) tally(this.unlabelled, this.vectorOf(example), 1);
    const entries = this.sizes.reduce((sum, size) => sum + size, 0);
    this.matrix = new Matrix(sumOf([...this.spam, ...this.ham], NO_FOLD).features, Math.min(entries, capacity));
  }

  /** It holds until the next call. */
  vectorOf(example: number): SparseVector {
    this.workspace.reset();
    return this.partition.vectorize(this.reader.read(example), this.space, this.workspace);
  }

  /** Fills the matrix with the examples whose weight is above 0. */
  load(sampleWeights: Float32Array): void {
    this.loaded = range(sampleWeights.length).filter((example) => sampleWeights[example] > 0);
    this.loadedWeights = Float32Array.from(this.loaded, (example) => sampleWeights[example]);
    this.matrix.clear();
    for (const example of this.loaded) this.matrix.append(this.vectorOf(example));
  }

  /** The loaded examples with one fold held out, of the scaling too. It holds until the next call. */
  without(fold: number): LinearProblem & Scaling {
    const { matrix, loaded, targets, partition } = this;
    const frequencies = { spam: sumOf(this.spam, fold), ham: sumOf(this.ham, fold), unlabelled: this.unlabelled };
    const table = quantise(fitScales(partition.scaling, frequencies, this.space.settings.idf));
    const level = levels(table.max);
    const scales = new Float32Array(table.codes.length).map((_, column) => level[table.codes[column]]);
    matrix.setScales(scales);
    const lengths = Float64Array.from(loaded, (_, row) => matrix.square(row));
    const meanSquare = lengths.reduce((sum, square) => sum + square, 0) / loaded.length;
    const gain = partition.unitLength || !meanSquare ? 1 : 1 / Math.sqrt(meanSquare);
    const factors = lengths.map((square) => this.factor(square, gain));
    return {
      matrix,
      factors,
      table,
      scales,
      gain,
      squares: lengths.map((square, row) => square * factors[row] ** 2),
      labels: Int8Array.from(loaded, (example) => targets.labels[example]),
      sampleWeights: this.loadedWeights.map((weight, row) => (targets.folds[loaded[row]] === fold ? 0 : weight)),
    };
  }

  private factor(square: number, gain: number): number {
    return this.partition.unitLength && square > 0 ? 1 / Math.sqrt(square) : gain;
  }

  /** w·x + b of one example under each model, without the matrix. */
  marginsOf(example: number, { scales, gain }: Scaling, models: LinearModel[]): number[] {
    const { size, indices, values } = this.vectorOf(example);
    let square = 0;
    for (let e = 0; e < size; e++) {
      values[e] *= scales[indices[e]];
      square += values[e] * values[e];
    }
    return models.map(({ weights, bias }) => {
      let sum = 0;
      for (let e = 0; e < size; e++) sum += values[e] * weights[indices[e]];
      return this.factor(square, gain) * sum + bias;
    });
  }
}

function tally(frequencies: Frequencies, { size, indices }: SparseVector, weight: number): void {
  const { features } = frequencies;
  frequencies.posts += weight;
  for (let e = 0; e < size; e++) features[indices[e]] += weight;
}

function sumOf(parts: Frequencies[], except: number): Frequencies {
  const sum = { posts: 0, features: new Float32Array(parts[0].features.length) };
  parts.forEach(({ posts, features }, part) => {
    if (part === except) return;
    sum.posts += posts;
    for (let i = 0; i < features.length; i++) sum.features[i] += features[i];
  });
  return sum;
}
