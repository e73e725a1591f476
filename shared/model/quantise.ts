// One signed byte q stands for max · sign(q) · (q / 127)². Most weights are small, and squaring
// spends the levels on them.

export interface QuantisedTable {
  max: number;
  codes: Int8Array;
}

export function quantise(values: ArrayLike<number>): QuantisedTable {
  let max = 0;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > max) max = Math.abs(values[i]);
  const codes = new Int8Array(values.length);
  for (let i = 0; max > 0 && i < values.length; i++) {
    // Rounded by truncation, which takes no branch on the sign.
    codes[i] = (127 * Math.sqrt(Math.abs(values[i]) / max) + 0.5) * (2 * Number(values[i] > 0) - 1);
  }
  return { max, codes };
}

/** Code q stands for q · |q| steps. */
export function stepOf(max: number): number {
  return max / 127 ** 2;
}

/** What each code stands for, indexed by the code as an unsigned byte. */
export function levels(max: number): Float64Array {
  return Float64Array.from({ length: 256 }, (_, byte) => {
    const root = ((byte << 24) >> 24) / 127;
    return max * root * Math.abs(root);
  });
}
