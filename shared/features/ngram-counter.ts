import { KernelVector } from "../wasm/kernel-vector.ts";
import { NGRAM_ORDER } from "../wasm/limits.ts";
import type { Workspace } from "../wasm/workspace.ts";

function ngramsIn(length: number): number {
  const orders = Math.min(NGRAM_ORDER, length);
  return orders * length - (orders * (orders - 1)) / 2;
}

/** A text's hashed 1–5-grams, counted and credited by ../wasm/assembly/ngrams.ts. */
export class NgramVector extends KernelVector {
  private readonly length: number;
  /** For each n-gram, the place of the last that has its bucket. */
  private readonly lastsAt: number;
  private countsAt: number | undefined;

  /** At most `MAX_ENTRIES` / 5 symbols. A value is 1 + ln count, or for "presence" 1. */
  constructor(symbols: Int32Array, bits: number, weighting: "log frequency" | "presence", workspace: Workspace) {
    const ngrams = ngramsIn(symbols.length);
    super(workspace, ngrams);
    const { kernel, indicesAt, valuesAt } = this;
    const loops = kernel.begin();
    // The symbols' hashes are worked out there first.
    const lasts = workspace.keptRoom(Math.max(2 * ngrams, 4 * symbols.length));
    const buckets = kernel.room(4 * ngrams);
    this.length = symbols.length;
    this.lastsAt = lasts;
    loops.findNgrams(kernel.put(symbols), symbols.length, 32 - bits, ngrams, buckets, lasts);
    this.size = loops.keepEntries(ngrams, lasts, buckets, indicesAt);
    if (weighting === "presence") loops.presences(this.size, valuesAt);
    else {
      loops.keepEntries(ngrams, lasts, this.counts(workspace), valuesAt);
      loops.logFrequencies(this.size, valuesAt, 1, valuesAt);
    }
  }

  /** Each symbol's part of the entries' contributions. It lasts until the kernel is next used. */
  creditSymbols(contributions: number, workspace: Workspace): Float32Array {
    const { kernel, length, lastsAt } = this;
    const ngrams = ngramsIn(length);
    const loops = kernel.begin();
    const counts = this.counts(workspace);
    const credits = kernel.room(4 * length);
    loops.creditNgrams(length, ngrams, lastsAt, counts, contributions, kernel.room(4 * ngrams), credits);
    return new Float32Array(kernel.buffer, credits, length);
  }

  /** The address of each bucket's count, by the place of its last n-gram. */
  private counts(workspace: Workspace): number {
    if (this.countsAt === undefined) {
      const ngrams = ngramsIn(this.length);
      this.countsAt = workspace.keptRoom(4 * ngrams);
      this.kernel.loops.countNgrams(ngrams, this.lastsAt, this.countsAt);
    }
    return this.countsAt;
  }
}
