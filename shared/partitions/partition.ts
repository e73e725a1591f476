import type { FeatureSettings, FeatureSpace } from "../features.ts";
import type { Ledger } from "../ledger.ts";
import type { Document } from "../text/document.ts";

export interface SparseVector {
  size: number;
  indices: Int32Array;
  values: Float32Array;
}

/** What a partition takes from a post. The trainer keeps `symbols` alone, and drops the document. */
export interface Reading {
  symbols: Int32Array;
  /** Part of the post was left unread. */
  partial?: boolean;
}

/**
 * One family of features. A feature's value is its entry in `vectorize` times a scale that training
 * fits for it, divided by the whole vector's length if `unitLength`.
 */
export interface Partition<R extends Reading = Reading> {
  readonly name: string;
  readonly scaling: "idf" | "naive-bayes" | "none";
  readonly unitLength: boolean;
  dimensions(space: FeatureSpace): number;
  read(document: Document, settings: FeatureSettings): R;
  /** The result is overwritten by this partition's next call. */
  vectorize(symbols: Int32Array, space: FeatureSpace): SparseVector;
  /** Credits `contributions`, one for each entry of the latest vector, to things that a moderator can read. */
  explain(reading: R, contributions: Float32Array, ledger: Ledger): void;
}
