import type { SparseVector } from "../features/partition.ts";
import type { LinearTable } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Workspace } from "../wasm/workspace.ts";

/** One partition's vector against a model's table, by ../wasm/assembly/linear.ts. */
export class WeighedVector {
  /** w·x + b for each variant. */
  readonly margins: Record<Variant, number>;
  private readonly vector: SparseVector;
  private readonly workspace: Workspace;
  /** The table's code for each entry. */
  private readonly codes: Int32Array;
  /** Turns the kernel's units into x: the scales' step, over the vector's length where that applies. */
  private readonly factor: number;

  constructor(table: LinearTable, vector: SparseVector, workspace: Workspace) {
    const { size, indices } = vector;
    const codes = workspace.int32s(size);
    const all = table.codes;
    // A loop of its own, so that many reads from memory are under way at once.
    for (let entry = 0; entry < size; entry++) codes[entry] = all[indices[entry]];
    this.vector = vector;
    this.workspace = workspace;
    this.codes = codes;

    const { loops, output } = workspace.kernel;
    loops.products(...this.stage(), output.byteOffset);
    const { partition, psvm, plr } = table;
    const factor = partition.unitLength && output[0] > 0 ? 1 / Math.sqrt(output[0]) : table.scaleStep;
    this.factor = factor;
    this.margins = { psvm: factor * psvm.step * output[1] + psvm.bias, plr: factor * plr.step * output[2] + plr.bias };
  }

  /** α · w · x for each entry. */
  contributions({ alpha, step, shift }: LinearTable[Variant]): Float32Array {
    const { loops, output } = this.workspace.kernel;
    loops.contributions(...this.stage(), shift, alpha * step * this.factor, output.byteOffset);
    return this.workspace.copyFloats(output, this.vector.size);
  }

  /** Copies the entries into the kernel's memory. */
  private stage(): [size: number, codes: number, values: number] {
    const { codes, values } = this.workspace.kernel;
    const { size } = this.vector;
    codes.set(this.codes);
    values.set(this.vector.values.subarray(0, size));
    values.fill(0, size, size + 4);
    return [size, codes.byteOffset, values.byteOffset];
  }
}
