import type { SparseVector } from "../features/partition.ts";
import type { LinearTable } from "../model/linear-table.ts";
import type { Variant } from "../model/variant.ts";
import type { Workspace } from "../wasm/workspace.ts";

/** One partition's vector against a model's table, by ../wasm/assembly/linear.ts. */
export class WeighedVector {
  /** w·x + b for each variant. */
  readonly margins: Record<Variant, number>;
  /** The table's code for each entry. */
  readonly codes: Int32Array;
  private readonly table: LinearTable;
  private readonly vector: SparseVector;
  private readonly workspace: Workspace;
  /** Turns the kernel's units into x: the scales' step, over the vector's length where that applies. */
  private readonly factor: number;

  constructor(table: LinearTable, vector: SparseVector, workspace: Workspace) {
    this.table = table;
    this.vector = vector;
    this.workspace = workspace;

    const { kernel } = workspace;
    const loops = kernel.begin();
    const out = kernel.room(12);
    const { partition, codes, psvm, plr } = table;
    const indices = kernel.put(vector.indices);
    loops.products(vector.size, indices, kernel.put(vector.values), kernel.table(codes), out);
    this.codes = workspace.int32sAt(indices, vector.size);
    const product = (place: number): number => kernel.float32s[(out >> 2) + place];
    const factor = partition.unitLength && product(0) > 0 ? 1 / Math.sqrt(product(0)) : table.scaleStep;
    this.factor = factor;
    this.margins = {
      psvm: factor * psvm.step * product(1) + psvm.bias,
      plr: factor * plr.step * product(2) + plr.bias,
    };
  }

  /** α · w · x for each entry. */
  contributions(variant: Variant): Float32Array {
    const { table, vector, workspace, factor } = this;
    const { kernel } = workspace;
    const { alpha, step, shift } = table[variant];
    const loops = kernel.begin();
    const values = kernel.put(vector.values);
    loops.contributions(vector.size, kernel.put(this.codes), values, shift, alpha * step * factor);
    return workspace.float32sAt(values, vector.size);
  }
}
