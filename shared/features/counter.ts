import { KernelVector } from "../wasm/kernel-vector.ts";
import { MAX_ENTRIES } from "../wasm/limits.ts";
import type { Workspace } from "../wasm/workspace.ts";

/** A vector that is counted from a list of features, and remembers where each of them went. */
export class CountedVector extends KernelVector {
  readonly countsAt: number;
  /** The entry of each feature in the list, or -1. */
  readonly occurrences: Int32Array;

  /** By ../wasm/assembly/words.ts, during a call. The list is `length` numbers below `MAX_ENTRIES`, or -1 for none. */
  constructor(list: number, length: number, workspace: Workspace) {
    const capacity = Math.min(length, MAX_ENTRIES);
    super(workspace, capacity);
    this.countsAt = workspace.keptRoom(4 * capacity);
    this.size = this.kernel.loops.countFeatures(list, length, this.indicesAt, this.countsAt);
    this.occurrences = workspace.int32sAt(list, length);
  }

  /** 1 for each feature in the list. */
  static ofPresences(features: Int32Array, workspace: Workspace): CountedVector {
    const { kernel } = workspace;
    const loops = kernel.begin();
    const vector = new CountedVector(kernel.put(features), features.length, workspace);
    loops.presences(vector.size, vector.valuesAt);
    return vector;
  }

  get counts(): Int32Array {
    return new Int32Array(this.kernel.buffer, this.countsAt, this.size);
  }

  /** The part of its entry's contribution that falls to the feature at this place in the list. */
  shareOf(place: number, contributions: number): number {
    const { int32s, float32s } = this.kernel;
    const entry = this.occurrences[place];
    return entry < 0 ? 0 : float32s[(contributions >> 2) + entry] / int32s[(this.countsAt >> 2) + entry];
  }
}
