import { KernelVector } from "../../wasm/kernel-vector.ts";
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
    const vector = new KernelVector(workspace, space.topics.count);
    const expected = foldIn(space.topics, words, space.settings.foldInSweeps, workspace.kernel);
    const assigned = space.settings.topicFeature === "assignments";
    const tokens = assigned ? likeliestTopics(space.topics, words, expected) : expected;
    // The extra token keeps a post of one word from being wholly about one topic.
    let total = 1;
    for (let topic = 0; topic < tokens.length; topic++) total += tokens[topic];
    for (let topic = 0; topic < tokens.length; topic++) {
      const share = tokens[topic] / total;
      if (share >= MIN_SHARE) vector.push(topic, assigned ? share : Math.sqrt(share));
    }
    return vector;
  },
  explain(_, { size, indices }, contributions, credits, { kernel }) {
    for (let entry = 0; entry < size; entry++) credits.topics[indices[entry]] = kernel.floatAt(contributions, entry);
  },
};
