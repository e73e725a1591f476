import { kernel, reserveFloats, reserveIntegers } from "../kernel.ts";
import { logFrequencies } from "./counter.ts";
import type { SparseVector } from "./partition.ts";

export const MAX_NGRAM_BITS = 20;
/** Five n-grams for each must number under 2¹⁶. */
const MAX_SYMBOLS = 13_000;
const MAX_NGRAMS = 5 * MAX_SYMBOLS;

const table = reserveIntegers(2 ** MAX_NGRAM_BITS / 2);
const staged = reserveIntegers(MAX_SYMBOLS);
const shares = reserveFloats(MAX_NGRAMS);
const credits = reserveFloats(MAX_SYMBOLS);

/** A text's hashed 1–5-grams as a sparse vector, counted by ../assembly/ngrams.ts. */
export class NgramCounter implements SparseVector {
  size = 0;
  readonly indices: Int32Array = reserveIntegers(MAX_NGRAMS);
  readonly counts: Int32Array = reserveIntegers(MAX_NGRAMS);
  readonly values: Float32Array = new Float32Array(MAX_NGRAMS);
  private readonly entries = reserveIntegers(MAX_NGRAMS);
  private length = 0;

  count(symbols: Int32Array, bits: number): this {
    staged.set(symbols);
    this.length = symbols.length;
    this.size = kernel.count(
      staged.byteOffset,
      this.length,
      32 - bits,
      table.byteOffset,
      this.entries.byteOffset,
      this.indices.byteOffset,
      this.counts.byteOffset,
    );
    return this;
  }

  logFrequency(): this {
    logFrequencies(this, 1);
    return this;
  }

  presence(): this {
    this.values.fill(1, 0, this.size);
    return this;
  }

  /** Each symbol's part of the entries' `contributions`. The result is overwritten by the next call. */
  creditSymbols(contributions: Float32Array): Float32Array {
    shares.set(contributions.subarray(0, this.size));
    kernel.credit(
      this.length,
      this.size,
      this.entries.byteOffset,
      this.counts.byteOffset,
      shares.byteOffset,
      credits.byteOffset,
    );
    return credits;
  }
}
