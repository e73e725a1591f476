import { hashText } from "../base/hash.ts";
import type { Kernel } from "../wasm/kernel.ts";

/** Finds a word's index from its token hash, by open addressing. */
export class Vocabulary {
  readonly words: readonly string[];
  /** Pairs of a hash and its word's index + 1. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(words: readonly string[]) {
    this.words = words;
    this.mask = 2 ** Math.ceil(Math.log2(2 * words.length + 2)) - 1;
    this.slots = new Int32Array(2 * (this.mask + 1));
    words.forEach((word, index) => {
      const hash = hashText(word);
      const at = this.find(hash);
      this.slots[at] = hash;
      this.slots[at + 1] = index + 1;
    });
  }

  /** -1 for a word that is not in the vocabulary. */
  indexOf(hash: number): number {
    return this.slots[this.find(hash) + 1] - 1;
  }

  /** Puts `indexOf` each hash in the kernel, during a call, and gives their address. */
  putIndices(hashes: Int32Array, kernel: Kernel): number {
    const indices = kernel.put(hashes);
    kernel.loops.findWords(indices, hashes.length, kernel.table(this.slots), this.mask);
    return indices;
  }

  private find(hash: number): number {
    const { slots, mask } = this;
    let slot = hash & mask;
    while (slots[2 * slot + 1] !== 0 && slots[2 * slot] !== hash) slot = (slot + 1) & mask;
    return 2 * slot;
  }
}
