// A post needs dozens of short arrays, and the engine takes microseconds over each buffer that it makes.
// So they are cut from larger ones.
const BLOCK_BYTES = 1 << 19;

/** Arrays that last until `reset`. They are zeroed, but for the `blank` ones, which the caller must fill whole. */
export class Arena {
  /** Counts the resets, so that what holds arrays can tell when they are gone. */
  generation = 0;
  /** Made on first use. */
  private readonly blocks: ArrayBuffer[] = [];
  private current = -1;
  private used = 0;

  int32s(length: number): Int32Array {
    return this.blankInt32s(length).fill(0);
  }

  float32s(length: number): Float32Array {
    if (4 * length > BLOCK_BYTES) return new Float32Array(length);
    const offset = this.reserve(4 * length);
    return new Float32Array(this.block, offset, length).fill(0);
  }

  blankBytes(length: number): Uint8Array {
    if (length > BLOCK_BYTES) return new Uint8Array(length);
    const offset = this.reserve(length);
    return new Uint8Array(this.block, offset, length);
  }

  blankInt32s(length: number): Int32Array {
    if (4 * length > BLOCK_BYTES) return new Int32Array(length);
    const offset = this.reserve(4 * length);
    return new Int32Array(this.block, offset, length);
  }

  reset(): void {
    this.current = -1;
    this.generation++;
  }

  /** Resets, and gives back the memory beyond this much. */
  shrink(keptBytes: number): void {
    this.reset();
    this.blocks.length = Math.min(this.blocks.length, Math.ceil(keptBytes / BLOCK_BYTES));
  }

  checkGeneration(generation: number): void {
    if (generation !== this.generation) throw new Error("the workspace was reset while a post in it was still in use");
  }

  private get block(): ArrayBuffer {
    return this.blocks[this.current];
  }

  private reserve(bytes: number): number {
    if (this.current < 0 || this.used + bytes > BLOCK_BYTES) {
      this.blocks[++this.current] ??= new ArrayBuffer(BLOCK_BYTES);
      this.used = 0;
    }
    const offset = this.used;
    this.used += (bytes + 7) & ~7;
    return offset;
  }
}
