import { Vocabulary } from "../../shared/features/vocabulary.ts";
import { range } from "../base/arrays.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import type { TopicCorpus } from "../lda/chain.ts";
import type { Extracted, WordUse } from "./extract-features.ts";
import { ListReader } from "./packed-lists.ts";

/** A word in more of the posts than this is a stop word, in whatever language. */
const MAX_POST_SHARE = 0.25;
/** In a small corpus a topic's own words are common too. */
const ALWAYS_ALLOWED_POSTS = 20;
const MAX_WORDS = 30_000;
const MAX_TOKENS_PER_POST = 2000;
/** Past either of these, the topics are fitted on a sample of the posts. */
const MAX_TOKENS = 5_000_000;
const MAX_POSTS = 200_000;

/** The posts as the sampler sees them. `indices` says where each of its words is in `words`, commonest first. */
export function topicCorpus(
  { tokens, firstExamples }: Extracted,
  words: WordUse[],
  seed: number,
): { corpus: TopicCorpus; indices: number[] } {
  const most = Math.max(ALWAYS_ALLOWED_POSTS, MAX_POST_SHARE * firstExamples.length);
  const indices = range(words.length)
    .filter((i) => words[i].posts <= most)
    .slice(0, MAX_WORDS);
  const vocabulary = new Vocabulary(indices.map((i) => words[i].word));
  const reader = new ListReader(tokens);
  const documents: Int32Array[] = [];
  const scratch = new Int32Array(MAX_TOKENS_PER_POST);
  let total = 0;
  for (const example of shuffle([...firstExamples], seededRandom(seed))) {
    const hashes = reader.read(example);
    let length = 0;
    for (let i = 0; i < hashes.length && length < MAX_TOKENS_PER_POST; i++) {
      const word = vocabulary.indexOf(hashes[i]);
      if (word >= 0) scratch[length++] = word;
    }
    if (length > 0) documents.push(scratch.slice(0, length));
    total += length;
    if (total >= MAX_TOKENS || documents.length >= MAX_POSTS) break;
  }
  return { corpus: { documents, words: indices.length }, indices };
}
