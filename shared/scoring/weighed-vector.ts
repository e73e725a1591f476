import type { LinearTable } from "../model/linear-table.ts";
import type { Variant } from "../model/variant.ts";
import type { KernelVector } from "../wasm/kernel-vector.ts";
import type { Workspace } from "../wasm/workspace.ts";

/** One partition's vector against a model's table, by ../wasm/assembly/linear.ts. */
export class WeighedVector {
  /** w·x + b for each variant. */
  readonly margins: Record<Variant, number>;
  /** The address of the table's code for each entry. */
  readonly codesAt: number;
  private readonly table: LinearTable;
  private readonly vector: KernelVector;
  private readonly workspace: Workspace;
  /** Turns the kernel's units into x: the scales' step, over the vector's length where that applies. */
  private readonly factor: number;

  constructor(table: LinearTable, vector: KernelVector, workspace: Workspace) {
    this.table = table;
    this.vector = vector;
    this.workspace = workspace;
    this.codesAt = workspace.keptRoom(4 * vector.size);

    const { kernel } = workspace;
    const { partition, codes, psvm, plr } = table;
    const loops = kernel.begin();
    const out = kernel.room(12);
    loops.products(vector.size, vector.indicesAt, vector.valuesAt, kernel.table(codes), this.codesAt, out);
    const square = kernel.floatAt(out, 0);
    this.factor = partition.unitLength && square > 0 ? 1 / Math.sqrt(square) : table.scaleStep;
    this.margins = {
      psvm: this.factor * psvm.step * kernel.floatAt(out, 1) + psvm.bias,
      plr: this.factor * plr.step * kernel.floatAt(out, 2) + plr.bias,
    };
  }

  /** The address of α · w · x for each entry. */
  contributions(variant: Variant): number {
    const { vector, workspace } = this;
    const { alpha, step, shift } = this.table[variant];
    const out = workspace.keptRoom(4 * vector.size);
    workspace.kernel.loops.contributions(
      vector.size,
      this.codesAt,
      vector.valuesAt,
      shift,
      alpha * step * this.factor,
      out,
    );
    return out;
  }
}
