import compiled from "#kernel";

export const MAX_NGRAM_BITS = 20;
/** The most entries that a vector may have: they are numbered in 16 bits, which keeps tables in the processor's cache. */
export const MAX_ENTRIES = 0xffff;

/** Vectors are padded to a multiple of four. */
const ROOM = MAX_ENTRIES + 5;
const PAGES = 64;

/** The compiled loops of assembly/, and the arrays that they work in. No call leaves anything there for the next. */
export class Kernel {
  private readonly memory = new WebAssembly.Memory({ initial: PAGES });
  private reserved = 0;

  readonly loops = new WebAssembly.Instance(compiled, { env: { memory: this.memory } }).exports as Record<
    "count" | "credit" | "products" | "contributions" | "toLive",
    (...numbers: number[]) => number
  >;
  /** 16 bits for each n-gram bucket, all zero between calls. */
  readonly buckets: Int32Array = this.integers(2 ** MAX_NGRAM_BITS / 2);
  readonly codes: Int32Array = this.integers(ROOM);
  readonly occurrences: Int32Array = this.integers(ROOM);
  readonly indices: Int32Array = this.integers(ROOM);
  readonly counts: Int32Array = this.integers(ROOM);
  readonly values: Float32Array = this.floats(ROOM);
  readonly output: Float32Array = this.floats(ROOM);

  /** Copies a vector's values in, with the table's code for each. Gives the arguments that a loop over them starts with. */
  stage(size: number, values: Float32Array, codes?: Int32Array): [size: number, codes: number, values: number] {
    if (codes) this.codes.set(codes);
    else this.codes.fill(0, 0, size);
    this.values.set(values.subarray(0, size));
    this.values.fill(0, size, size + 4);
    return [size, this.codes.byteOffset, this.values.byteOffset];
  }

  private integers(length: number): Int32Array {
    this.reserved += 4 * length;
    return new Int32Array(this.memory.buffer, this.reserved - 4 * length, length);
  }

  private floats(length: number): Float32Array {
    return new Float32Array(this.memory.buffer, this.integers(length).byteOffset, length);
  }
}
