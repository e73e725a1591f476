import type { Partition } from "../features/partition.ts";
import { stepOf } from "./quantise.ts";
import type { Variant } from "./variant.ts";

interface Linear {
  alpha: number;
  bias: number;
  /** Where this variant's byte lies in `codes`. */
  shift: number;
  step: number;
}

export interface LinearTable extends Record<Variant, Linear> {
  partition: Partition;
  /** A feature's scale and both of its weights, a byte each, so that one read from memory serves both variants. */
  codes: Int32Array;
  scaleStep: number;
}

/** The other partitions told passages apart no better, and take time. */
const READ_PASSAGES = ["promotion", "links", "chars", "surface"];

export function passageTables<T extends { partition: Partition }>(tables: T[]): T[] {
  const chosen = tables.filter(({ partition }) => READ_PASSAGES.includes(partition.name));
  return chosen.length > 0 ? chosen : tables;
}

interface ByteTable {
  max: number;
  codes: Uint8Array | Int8Array;
}

/** The three tables are of one length. */
export function linearTable(
  partition: Partition,
  scales: ByteTable,
  { psvm, plr }: Record<Variant, { alpha: number; bias: number; weights: ByteTable }>,
): LinearTable {
  const codes = new Int32Array(scales.codes.length);
  const [first, second, third] = [scales.codes, psvm.weights.codes, plr.weights.codes];
  for (let i = 0; i < codes.length; i++)
    codes[i] = (first[i] & 255) | ((second[i] & 255) << 8) | ((third[i] & 255) << 16);
  const linear = ({ alpha, bias, weights }: typeof psvm, shift: number): Linear => ({
    alpha,
    bias,
    shift,
    step: stepOf(weights.max),
  });
  return { partition, codes, scaleStep: stepOf(scales.max), psvm: linear(psvm, 8), plr: linear(plr, 16) };
}
