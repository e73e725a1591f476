// A new post's topics, with the topics themselves frozen. Sampling would give one post different
// scores, so this is EM over its distinct words w, each occurring c_w times:
//   r_wk ∝ φ_kw (n_k + α),   n_k = Σ_w c_w r_wk,   starting from equal n_k.

/** φ by word, sparse: word w's entries are [offsets[w], offsets[w + 1]). Each word may have its own scale. */
export interface TopicTable {
  count: number;
  alpha: number;
  offsets: Int32Array;
  topics: Uint16Array;
  weights: Float32Array;
}

export interface WordCounts {
  size: number;
  indices: Int32Array;
  counts: Int32Array;
}

/** The expected number of tokens in each topic. */
export function foldIn(table: TopicTable, { size, indices, counts }: WordCounts, sweeps: number): Float64Array {
  const { offsets, topics, weights, alpha } = table;
  const prior = new Float64Array(table.count).fill(1);
  const tokens = new Float64Array(table.count);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    tokens.fill(0);
    for (let i = 0; i < size; i++) {
      const start = offsets[indices[i]];
      const end = offsets[indices[i] + 1];
      if (end - start === 1) {
        tokens[topics[start]] += counts[i] / prior[topics[start]];
        continue;
      }
      let total = 0;
      for (let e = start; e < end; e++) total += weights[e] * prior[topics[e]];
      const share = counts[i] / total;
      for (let e = start; e < end; e++) tokens[topics[e]] += share * weights[e];
    }
    for (let k = 0; k < tokens.length; k++) {
      tokens[k] *= prior[k];
      prior[k] = tokens[k] + alpha;
    }
  }
  return tokens;
}

/** How many tokens have each topic as their most likely one, given the post's `expected` tokens per topic. */
export function likeliestTopics(
  table: TopicTable,
  { size, indices, counts }: WordCounts,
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
