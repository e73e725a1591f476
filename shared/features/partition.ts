import type { Signal } from "../post/post.ts";
import type { PostView } from "../text/post-view.ts";
import type { KernelVector } from "../wasm/kernel-vector.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { CountedVector } from "./counter.ts";
import type { FeatureSettings, FeatureSpace } from "./space.ts";

/** What a partition takes from a post. The trainer keeps `symbols` alone, and drops the view. */
export interface Reading {
  symbols: Int32Array;
  /** Part of the post was left unread. */
  partial?: boolean;
}

/** Where partitions credit their contributions, in log-odds, to the parts of one view that a moderator can read. */
export interface Credits {
  readonly view: PostView;
  readonly tokens: Float32Array;
  /** By offset in the surface. */
  readonly characters: Float32Array;
  /** By offset in the clean text. */
  readonly letters: Float32Array;
  readonly topics: Float32Array;
  readonly contents: { feature: string; value: number; weight: number }[];
  readonly signals: { name: string; value: Signal; weight: number }[];
  creditHost(host: string, weight: number): void;
}

/**
 * One family of features. A feature's value is its entry in `vectorize` times a scale that training
 * fits for it, divided by the whole vector's length if `unitLength`.
 */
export interface Partition<R extends Reading = Reading, V extends KernelVector = KernelVector> {
  readonly name: string;
  readonly scaling: "idf" | "naive-bayes" | "none";
  readonly unitLength: boolean;
  dimensions(space: FeatureSpace): number;
  read(view: PostView, settings: FeatureSettings, workspace: Workspace): R;
  /** `wordCounts` are those of the same view, if `words` has counted them already. */
  vectorize(symbols: Int32Array, space: FeatureSpace, workspace: Workspace, wordCounts?: CountedVector): V;
  /** `contributions` is the address of an f32 for each of the vector's entries, which may be overwritten. */
  explain(reading: R, vector: V, contributions: number, credits: Credits, workspace: Workspace): void;
}
