import { kernel, reserveFloats, reserveIntegers } from "./kernel.ts";
import type { LinearTable } from "./model/load.ts";
import { MAX_DISTINCT } from "./partitions/counter.ts";
import type { SparseVector } from "./partitions/partition.ts";
import type { Variant } from "./result.ts";

const ROOM = MAX_DISTINCT + 5;
const out = reserveFloats(ROOM);

/** One partition's latest vector, beside its entries' codes from the model. */
export class WeighedVector {
  private readonly codes = reserveIntegers(ROOM);
  private readonly values = reserveFloats(ROOM);
  private size = 0;
  /** Turns the kernel's units into x: the scales' step, over the vector's length where that applies. */
  private factor = 1;

  /** w·x + b for each variant. */
  weigh(table: LinearTable, { size, indices, values }: SparseVector): Record<Variant, number> {
    const { codes } = this;
    const all = table.codes;
    // A loop of its own, so that many reads from memory are under way at once.
    for (let entry = 0; entry < size; entry++) codes[entry] = all[indices[entry]];
    this.values.set(values.subarray(0, size));
    this.values.fill(0, size, size + 4);
    this.size = size;
    kernel.products(size, codes.byteOffset, this.values.byteOffset, out.byteOffset);
    const { partition, psvm, plr } = table;
    this.factor = partition.unitLength && out[0] > 0 ? 1 / Math.sqrt(out[0]) : table.scaleStep;
    return { psvm: this.factor * psvm.step * out[1] + psvm.bias, plr: this.factor * plr.step * out[2] + plr.bias };
  }

  /** α · w · x for each entry. The result is overwritten by the next call. */
  contributions({ alpha, step, shift }: LinearTable[Variant]): Float32Array {
    kernel.contributions(
      this.size,
      this.codes.byteOffset,
      this.values.byteOffset,
      shift,
      alpha * step * this.factor,
      out.byteOffset,
    );
    return out;
  }
}
