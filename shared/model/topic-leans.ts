import type { Model } from "./load.ts";

/** Each topic's words and its weight in the SVM, from the most spam-like down. */
export function topicLeans({ file, tables }: Model): { words: string[]; lean: number }[] {
  const table = tables.find(({ partition }) => partition.name === "topics");
  return file.topics.words
    .map((words, topic) => ({
      words,
      lean: table ? table.psvm.weights[(table.codes[topic] >> table.psvm.shift) & 255] : 0,
    }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.lean - a.lean);
}
