import type { Model } from "./load.ts";
import { levels } from "./quantise.ts";

/** Each topic's words and its weight in the SVM, from the most spam-like down. */
export function topicLeans({ file, tables }: Model): { words: string[]; lean: number }[] {
  const table = tables.find(({ partition }) => partition.name === "topics");
  const weights = levels(file.partitions.find(({ name }) => name === "topics")?.psvm.weights.max ?? 0);
  return file.topics.words
    .map((words, topic) => ({
      words,
      lean: table ? weights[(table.codes[topic] >> table.psvm.shift) & 255] : 0,
    }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.lean - a.lean);
}
