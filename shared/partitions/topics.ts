import { foldIn, likeliestTopics } from "../fold-in.ts";
import type { Partition, SparseVector } from "./partition.ts";
import { countWords, readWords } from "./words.ts";

export const MAX_TOPICS = 1000;
/** A smaller share of a post is what EM leaves behind, not a topic. */
const MIN_SHARE = 0.002;

const vector: SparseVector = { size: 0, indices: new Int32Array(MAX_TOPICS), values: new Float32Array(MAX_TOPICS) };

/** The square roots of the post's topic proportions, which have unit length. */
export const topics: Partition = {
  name: "topics",
  scaling: "none",
  unitLength: false,
  dimensions: (space) => space.topics.count,
  read: readWords,
  vectorize(hashes, space) {
    const words = countWords(hashes, space);
    const expected = foldIn(space.topics, words, space.settings.foldInSweeps);
    const assigned = space.settings.topicFeature === "assignments";
    const tokens = assigned ? likeliestTopics(space.topics, words, expected) : expected;
    // The extra token keeps a post of one word from being wholly about one topic.
    let total = 1;
    for (let topic = 0; topic < tokens.length; topic++) total += tokens[topic];
    vector.size = 0;
    for (let topic = 0; topic < tokens.length; topic++) {
      const share = tokens[topic] / total;
      if (share < MIN_SHARE) continue;
      vector.indices[vector.size] = topic;
      vector.values[vector.size++] = assigned ? share : Math.sqrt(share);
    }
    return vector;
  },
  explain(_, contributions, ledger) {
    for (let entry = 0; entry < vector.size; entry++) ledger.topics[vector.indices[entry]] = contributions[entry];
  },
};
