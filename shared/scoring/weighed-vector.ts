import type { SparseVector } from "../features/partition.ts";
import type { LinearTable } from "../model/linear-table.ts";
import type { Variant } from "../model/variant.ts";
import type { Workspace } from "../wasm/workspace.ts";

/** Four reads go before their writes, so that more reads from memory are under way at once. */
function gather(from: Int32Array, indices: Int32Array, to: Int32Array): Int32Array {
  const size = to.length;
  let entry = 0;
  for (; entry + 3 < size; entry += 4) {
    const a = from[indices[entry]];
    const b = from[indices[entry + 1]];
    const c = from[indices[entry + 2]];
    const d = from[indices[entry + 3]];
    to[entry] = a;
    to[entry + 1] = b;
    to[entry + 2] = c;
    to[entry + 3] = d;
  }
  for (; entry < size; entry++) to[entry] = from[indices[entry]];
  return to;
}

/** One partition's vector against a model's table, by ../wasm/assembly/linear.ts. */
export class WeighedVector {
  /** w·x + b for each variant. */
  readonly margins: Record<Variant, number>;
  private readonly vector: SparseVector;
  private readonly workspace: Workspace;
  /** The table's code for each entry. */
  readonly codes: Int32Array;
  /** Turns the kernel's units into x: the scales' step, over the vector's length where that applies. */
  private readonly factor: number;

  constructor(table: LinearTable, vector: SparseVector, workspace: Workspace) {
    this.vector = vector;
    this.workspace = workspace;
    this.codes = gather(table.codes, vector.indices, workspace.blankInt32s(vector.size));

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
    return this.workspace.copyOfFloat32s(output, this.vector.size);
  }

  private stage(): [size: number, codes: number, values: number] {
    return this.workspace.kernel.stage(this.vector.size, this.vector.values, this.codes);
  }
}
