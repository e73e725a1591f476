// A new post's topics, with the topics themselves frozen. Sampling would give one post different
// scores, so this is EM over its distinct words w, each occurring c_w times:
//   r_wk ∝ φ_kw (n_k + α),   n_k = Σ_w c_w r_wk,   starting from equal n_k.

import type { Kernel } from "../wasm/kernel.ts";
import type { CountedVector } from "./counter.ts";

/** φ by word, sparse: word w's entries are [offsets[w], offsets[w + 1]). Each word may have its own scale. */
export interface TopicTable {
  count: number;
  alpha: number;
  offsets: Int32Array;
  topics: Int32Array;
  weights: Float32Array;
}

/** The expected number of tokens in each topic, by ../wasm/assembly/fold-in.ts. It lasts until the kernel's next call. */
export function foldIn(
  { count, alpha, offsets, topics, weights }: TopicTable,
  { size, indicesAt, countsAt }: CountedVector,
  sweeps: number,
  kernel: Kernel,
): Float64Array {
  const loops = kernel.begin();
  const tokens = kernel.room(8 * count);
  loops.foldIn(
    size,
    indicesAt,
    countsAt,
    kernel.table(offsets),
    kernel.table(topics),
    kernel.table(weights),
    count,
    alpha,
    sweeps,
    kernel.room(16 * size),
    kernel.room(8 * count),
    tokens,
  );
  return new Float64Array(kernel.buffer, tokens, count);
}

/** How many tokens have each topic as their most likely one, given the post's `expected` tokens per topic. */
export function likeliestTopics(
  table: TopicTable,
  { size, indices, counts }: CountedVector,
  expected: Float64Array,
): Float64Array {
  const { offsets, topics, weights, alpha } = table;
  const tokens = new Float64Array(table.count);
  for (let i = 0; i < size; i++) {
    let best = -1;
    let bestWeight = 0;
    for (let e = offsets[indices[i]]; e < offsets[indices[i] + 1]; e++) {
      const weight = weights[e] * (expected[topics[e]] + alpha);
      if (weight > bestWeight) [best, bestWeight] = [topics[e], weight];
    }
    if (best >= 0) tokens[best] += counts[i];
  }
  return tokens;
}
