// The sampler's state, laid out in WebAssembly memory that threads share.
//
// Documents and words are each dealt into S shards, and the tokens into S × S blocks. A sweep has S
// rounds; in each, the S blocks sampled share no document and no word (Yan, Xu and Qi 2009), so only
// the topic totals go stale, and those are merged as whole numbers after the round. S depends on the
// corpus alone, so the result does not depend on the number of threads.

import { range } from "../base/arrays.ts";
import { InputError } from "../base/errors.ts";
import { seededRandom } from "../base/random.ts";

export interface TopicSettings {
  topics: number;
  sweeps: number;
  alpha: number;
  beta: number;
}

/** Each document as indices into a vocabulary of `words` words. */
export interface TopicCorpus {
  documents: Int32Array[];
  words: number;
}

/** Every number but `shards`, `words` and `seed` is an offset or a size in bytes. */
export interface Chain {
  memory: WebAssembly.Memory;
  settings: TopicSettings;
  seed: number;
  shards: number;
  words: number;
  rowBytes: number;
  /** Where block (document shard × S + word shard) starts, and at the end where the tokens stop. */
  blocks: number[];
  /** For each document shard, and twice over so that one round can be read while the next is written. */
  ownRows: number;
  ownBytes: number;
  barrier: number;
  initialTotals: Float32Array;
}

const PAGE = 65536;
const MAX_PAGES = 32768;
// As assembly/sweep.ts lays them out.
const TOKEN_BYTES = 16;
const ENTRY_BYTES = 12;

function shardCount(tokens: number): number {
  return tokens < 50_000 ? 1 : tokens < 2_000_000 ? 4 : 8;
}

/** Deals items, largest first, each to the lightest shard. */
function deal(sizes: ArrayLike<number>, shards: number): Uint8Array {
  const dealt = new Uint8Array(sizes.length);
  const loads: number[] = Array(shards).fill(0);
  for (const item of range(sizes.length).sort((a, b) => sizes[b] - sizes[a])) {
    dealt[item] = loads.indexOf(Math.min(...loads));
    loads[dealt[item]] += sizes[item];
  }
  return dealt;
}

/** Each item's place when the items are ordered by shard, which keeps a block's rows together in the cache. */
function placesByShard(shardOf: Uint8Array): Int32Array {
  const places = new Int32Array(shardOf.length);
  for (const [place, item] of range(shardOf.length)
    .sort((a, b) => shardOf[a] - shardOf[b])
    .entries())
    places[item] = place;
  return places;
}

/** A chain with every token in a random topic, and a way to read its counts. */
export function startChain(
  { documents, words }: TopicCorpus,
  settings: TopicSettings,
  seed: number,
): { chain: Chain; counts(): TopicCounts } {
  const frequencies = new Int32Array(words);
  for (const document of documents) for (let i = 0; i < document.length; i++) frequencies[document[i]]++;
  const tokens = frequencies.reduce((sum, count) => sum + count, 0);
  const shards = shardCount(tokens);
  const wordShards = deal(frequencies, shards);
  const documentShards = deal(
    documents.map((document) => document.length),
    shards,
  );
  const wordPlaces = placesByShard(wordShards);
  const documentPlaces = placesByShard(documentShards);

  const rowBytes = Math.ceil(settings.topics / 16) * 64;
  const barrier = 1024;
  const ownRows = barrier + 128;
  const ownBytes = 4 * rowBytes + 128;
  // A list has room for one entry more than it can keep, since a token joins its new topic before it leaves the old.
  const lists = new Int32Array(words + 1);
  lists[0] = ownRows + 2 * shards * ownBytes;
  for (let word = 0; word < words; word++)
    lists[wordPlaces[word] + 1] = 4 + ENTRY_BYTES * (Math.min(frequencies[word], settings.topics) + 1);
  for (let place = 0; place < words; place++) lists[place + 1] += lists[place];
  const documentRows = Math.ceil(lists[words] / 64) * 64;
  const firstToken = documentRows + documents.length * rowBytes;
  const pages = Math.ceil((firstToken + tokens * TOKEN_BYTES) / PAGE);
  if (pages >= MAX_PAGES)
    throw new InputError(`${settings.topics} topics on these posts need over 2 GB. Ask for fewer --topics.`);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: MAX_PAGES, shared: true });
  const floats = new Float32Array(memory.buffer);
  const integers = new Int32Array(memory.buffer);

  // A counting sort by document shard, then by word.
  const cursors = new Int32Array(shards * words + 1);
  documents.forEach((document, d) => {
    for (let i = 0; i < document.length; i++) cursors[documentShards[d] * words + wordPlaces[document[i]] + 1]++;
  });
  for (let i = 1; i < cursors.length; i++) cursors[i] += cursors[i - 1];
  const firstPlaces = range(shards).map((shard) => wordShards.filter((other) => other < shard).length);
  const blocks = range(shards * shards).map(
    (block) => cursors[Math.floor(block / shards) * words + firstPlaces[block % shards]],
  );

  const random = seededRandom(seed);
  const initialTotals = new Float32Array(rowBytes / 4);
  const listOf = (word: number): number => lists[wordPlaces[word]] / 4;
  for (let word = 0; word < words; word++) integers[listOf(word)] = 4 * (listOf(word) + 1);
  const entries = new Int32Array(words * settings.topics);
  const documentRow = (d: number): number => documentRows + documentPlaces[d] * rowBytes;
  documents.forEach((document, d) => {
    const row = documentRow(d) / 4;
    for (let i = 0; i < document.length; i++) {
      const topic = Math.floor(random() * settings.topics);
      const at = firstToken / 4 + 4 * cursors[documentShards[d] * words + wordPlaces[document[i]]]++;
      const list = listOf(document[i]);
      integers[at] = 4 * list;
      integers[at + 1] = 4 * row;
      integers[at + 2] = 4 * topic;
      floats[at + 3] = settings.beta * (document.length + settings.topics * settings.alpha);
      const key = document[i] * settings.topics + topic;
      if (entries[key] === 0) {
        entries[key] = integers[list] / 4;
        integers[entries[key]] = 4 * topic;
        integers[list] += ENTRY_BYTES;
      }
      floats[entries[key] + 1]++;
      floats[row + topic]++;
      initialTotals[topic]++;
    }
    for (let topic = 0; topic < settings.topics; topic++) floats[row + topic] += settings.alpha;
  });

  const rowAt = (offset: number): Float32Array => floats.subarray(offset / 4, offset / 4 + settings.topics);
  const ofWord = (word: number): Float32Array => {
    const row = new Float32Array(settings.topics);
    for (let entry = listOf(word) + 1; 4 * entry < integers[listOf(word)]; entry += 3)
      row[integers[entry] / 4] = floats[entry + 1];
    return row;
  };
  return {
    chain: {
      memory,
      settings,
      seed,
      shards,
      words,
      rowBytes,
      ownRows,
      ownBytes,
      barrier,
      initialTotals,
      blocks: [...blocks, tokens].map((token) => firstToken + token * TOKEN_BYTES),
    },
    counts: () => ({
      settings,
      tokens,
      words,
      documents: documents.length,
      ofWord,
      ofDocument: (d) => rowAt(documentRow(d)).map((smoothed) => Math.round(smoothed - settings.alpha)),
    }),
  };
}

/** Tokens per topic. */
export interface TopicCounts {
  settings: TopicSettings;
  tokens: number;
  words: number;
  documents: number;
  ofWord(word: number): Float32Array;
  ofDocument(document: number): Float32Array;
}
