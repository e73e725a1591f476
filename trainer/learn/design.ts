// One partition's feature vectors, scaled afresh for each fold.
import type { FeatureSpace } from "../../shared/features.ts";
import { levels, type QuantisedTable, quantise } from "../../shared/model/quantise.ts";
import type { Partition, SparseVector } from "../../shared/partitions/partition.ts";
import { Matrix } from "../linear/matrix.ts";
import type { Problem } from "../linear/solve.ts";
import { range } from "../random.ts";
import { ListReader, type PackedLists } from "./packed-lists.ts";
import { type Frequencies, fitScales } from "./scaling.ts";

/** By example. The labelled ones come first, and only they have entries in the three arrays. */
export interface Targets {
  labels: Int8Array;
  shares: Float32Array;
  folds: Int8Array;
  examples: number;
}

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

export class Design {
  readonly targets: Targets;
  /** How many features each labelled example has. */
  readonly sizes: Int32Array;
  /** The example in each row of the matrix. */
  loaded: number[] = [];
  private readonly partition: Partition;
  private readonly space: FeatureSpace;
  private readonly reader: ListReader;
  private readonly matrix: Matrix;
  private loadedShares: Float32Array = new Float32Array(0);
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
    const { labels, shares } = targets;
    this.sizes = new Int32Array(labels.length);
    for (let example = 0; example < labels.length; example++) {
      const vector = this.vectorOf(example);
      this.sizes[example] = vector.size;
      tally((labels[example] > 0 ? this.spam : this.ham)[targets.folds[example]], vector, shares[example]);
    }
    const last = partition.scaling === "idf" ? Math.min(targets.examples, labels.length + MAX_UNLABELLED) : 0;
    for (let example = labels.length; example < last; example++) tally(this.unlabelled, this.vectorOf(example), 1);
    const entries = this.sizes.reduce((sum, size) => sum + size, 0);
    this.matrix = new Matrix(sumOf([...this.spam, ...this.ham], NO_FOLD).features, Math.min(entries, capacity));
  }

  private vectorOf(example: number): SparseVector {
    return this.partition.vectorize(this.reader.read(example), this.space);
  }

  /** Fills the matrix with the examples whose share is above 0. */
  load(shares: Float32Array): void {
    this.loaded = range(shares.length).filter((example) => shares[example] > 0);
    this.loadedShares = Float32Array.from(this.loaded, (example) => shares[example]);
    this.matrix.truncate(0);
    for (const example of this.loaded) this.matrix.append(this.vectorOf(example));
  }

  /** The loaded examples with one fold held out, of the scaling too. It holds until the next call. */
  without(fold: number): Problem & Scaling {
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
      shares: this.loadedShares.map((share, row) => (targets.folds[loaded[row]] === fold ? 0 : share)),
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

function tally(frequencies: Frequencies, { size, indices }: SparseVector, share: number): void {
  const { features } = frequencies;
  frequencies.posts += share;
  for (let e = 0; e < size; e++) features[indices[e]] += share;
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
