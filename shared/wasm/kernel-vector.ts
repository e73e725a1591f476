import type { Kernel } from "./kernel.ts";
import type { Workspace } from "./workspace.ts";

export interface SparseVector {
  readonly size: number;
  readonly indices: Int32Array;
  readonly values: Float32Array;
}

/**
 * A vector in the kernel's memory, where the loops read it without a copy. It lasts until its workspace is reset.
 * `indices` and `values` last only until the kernel is next used, since its memory moves when it grows.
 */
export class KernelVector implements SparseVector {
  size = 0;
  readonly indicesAt: number;
  readonly valuesAt: number;
  protected readonly kernel: Kernel;

  constructor(workspace: Workspace, capacity: number) {
    this.kernel = workspace.kernel;
    this.indicesAt = workspace.keptRoom(4 * capacity);
    this.valuesAt = workspace.keptRoom(4 * capacity);
  }

  get indices(): Int32Array {
    return new Int32Array(this.kernel.buffer, this.indicesAt, this.size);
  }

  get values(): Float32Array {
    return new Float32Array(this.kernel.buffer, this.valuesAt, this.size);
  }

  push(index: number, value: number): void {
    this.kernel.int32s[(this.indicesAt >> 2) + this.size] = index;
    this.kernel.float32s[(this.valuesAt >> 2) + this.size++] = value;
  }
}
