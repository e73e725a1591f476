import type { Model } from "../model/load.ts";
import type { SparseVector } from "../wasm/kernel-vector.ts";

/** The kind of spam whose SVM gives the highest margin to a post's `words` vector. Its weights include the idf. */
export function categoryOf({ categories }: Model, { size, indices, values }: SparseVector): string | undefined {
  let best: string | undefined;
  let highest = -Infinity;
  for (const { name, bias, codes, weights } of categories) {
    let margin = bias;
    for (let entry = 0; entry < size; entry++)
      if (indices[entry] < codes.length) margin += values[entry] * weights[codes[indices[entry]]];
    if (margin > highest) [best, highest] = [name, margin];
  }
  return best;
}
