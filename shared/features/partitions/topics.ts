import { foldIn, likeliestTopics } from "../fold-in.ts";
import type { Partition } from "../partition.ts";
import { countWords, readWords } from "./words.ts";

export const MAX_TOPICS = 1000;
/** A smaller share of a post is what EM leaves behind, not a topic. */
const MIN_SHARE = 0.002;

/** The square roots of the post's topic proportions, which have unit length. */
export const topics: Partition = {
  name: "topics",
  scaling: "none",
  unitLength: false,
  dimensions: (space) => space.topics.count,
  read: readWords,
  vectorize(hashes, space, workspace, words = countWords(hashes, space, workspace)) {
    const expected = foldIn(space.topics, words, space.settings.foldInSweeps, workspace.kernel);
    const assigned = space.settings.topicFeature === "assignments";
    const tokens = assigned ? likeliestTopics(space.topics, words, expected) : expected;
    // The extra token keeps a post of one word from being wholly about one topic.
    let total = 1;
    for (let topic = 0; topic < tokens.length; topic++) total += tokens[topic];
    const indices = workspace.blankInt32s(tokens.length);
    const values = workspace.blankFloat32s(tokens.length);
    let size = 0;
    for (let topic = 0; topic < tokens.length; topic++) {
      const share = tokens[topic] / total;
      if (share < MIN_SHARE) continue;
      indices[size] = topic;
      values[size++] = assigned ? share : Math.sqrt(share);
    }
    return { size, indices: indices.subarray(0, size), values: values.subarray(0, size) };
  },
  explain(_, vector, contributions, credits) {
    for (let entry = 0; entry < vector.size; entry++) credits.topics[vector.indices[entry]] = contributions[entry];
  },
};
