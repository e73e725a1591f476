import { type PackedTopics, packEntry } from "../../shared/model/topic-table.ts";
import { range } from "../base/arrays.ts";
import type { TopicCounts } from "./chain.ts";

const MAX_TOPICS_PER_WORD = 16;
/** A topic where a word's φ is below this share of its largest is dropped from that word. */
const MIN_RATIO = 0.02;
/** Keeps the model's size within its budget. Rare words come last, and are the ones cut down to one topic. */
const MAX_ENTRIES = 150_000;

export function tokensPerTopic(counts: TopicCounts): Float64Array {
  const totals = new Float64Array(counts.settings.topics);
  for (let word = 0; word < counts.words; word++) {
    const row = counts.ofWord(word);
    for (let topic = 0; topic < row.length; topic++) totals[topic] += row[topic];
  }
  return totals;
}

/** Of relevance (Sievert and Shirley 2014): at 1 a topic's commonest words lead, and at 0 those that only it has. */
const LAMBDA = 0.3;

/** Each topic's most telling words, as indices: by λ ln p(w|k) + (1 − λ) ln (p(w|k) / p(w)), less what all of a topic's share. */
export function topWords(counts: TopicCounts, howMany: number): number[][] {
  const members = range(counts.settings.topics).map((): [number, number][] => []);
  for (let word = 0; word < counts.words; word++) {
    const row = counts.ofWord(word);
    let total = 0;
    for (const count of row) total += count;
    row.forEach((count, topic) => {
      if (count > 0) members[topic].push([word, Math.log(count) - (1 - LAMBDA) * Math.log(total)]);
    });
  }
  return members.map((list) =>
    list
      .sort((a, b) => b[1] - a[1])
      .slice(0, howMany)
      .map(([word]) => word),
  );
}

/** φ_kw = (n_kw + β) / (n_k + Vβ), pruned. `indices` places the sampler's words in a vocabulary of `size`. */
export function packTopics(counts: TopicCounts, indices: number[], size: number): PackedTopics {
  const { topics, alpha, beta } = counts.settings;
  const totals = tokensPerTopic(counts);
  const sizes = new Uint8Array(size);
  const entries: number[] = [];
  indices.forEach((index, word) => {
    const used: [number, number][] = [];
    counts.ofWord(word).forEach((count, topic) => {
      if (count > 0) used.push([topic, (count + beta) / (totals[topic] + beta * counts.words)]);
    });
    used.sort((a, b) => b[1] - a[1]);
    const room = entries.length / 2 < MAX_ENTRIES ? MAX_TOPICS_PER_WORD : 1;
    const kept = used.slice(0, room).filter(([, phi]) => phi >= MIN_RATIO * used[0][1]);
    sizes[index] = kept.length;
    for (const [topic, phi] of kept) entries.push(...packEntry(topic, phi / used[0][1]));
  });
  return { count: topics, alpha, sizes, entries: Uint8Array.from(entries) };
}

/** ln Γ(prior + n) − ln Γ(prior) for each whole n, as it is asked for. */
function logRising(prior: number): (n: number) => number {
  const sums = [0];
  return (n) => {
    while (sums.length <= n) sums.push(sums[sums.length - 1] + Math.log(prior + sums.length - 1));
    return sums[n];
  };
}

/** ln p(words, topics) with θ and φ integrated out, as MALLET reports it. */
export function logLikelihood(counts: TopicCounts): number {
  const { topics, alpha, beta } = counts.settings;
  const [inDocument, perDocument, inTopic, perTopic] = [alpha, topics * alpha, beta, counts.words * beta].map(
    logRising,
  );
  let sum = 0;
  for (let d = 0; d < counts.documents; d++) {
    let length = 0;
    for (const count of counts.ofDocument(d)) {
      sum += inDocument(count);
      length += count;
    }
    sum -= perDocument(length);
  }
  for (let word = 0; word < counts.words; word++) for (const count of counts.ofWord(word)) sum += inTopic(count);
  for (const total of tokensPerTopic(counts)) sum -= perTopic(total);
  return sum;
}
