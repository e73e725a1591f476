import type { FeatureSpace } from "./features.ts";
import type { Reason } from "./result.ts";
import { float32s, int32s } from "./slab.ts";
import { textOf } from "./text/characters.ts";
import type { Document } from "./text/document.ts";
import { MARKUP } from "./text/piece.ts";
import { URL_TAG } from "./text/tags.ts";
import { spell } from "./text/tokenize.ts";

/** How many of each kind of reason are given for the side that the score leans to, and against it. */
const QUOTAS = { word: [6, 2], link: [3, 1], topic: [2, 0], content: [2, 1] } as const;
const MIN_WEIGHT = 0.02;
const MAX_TYPED_LENGTH = 80;

/** Only one ledger is open at a time, so all but the longest posts share this. */
const CHARACTERS = new Float32Array(1 << 16);

/** Where the partitions credit their contributions, in log-odds, to things that a moderator can read. */
export class Ledger {
  readonly document: Document;
  readonly space: FeatureSpace;
  readonly tokens: Float32Array;
  /** By offset in the surface. */
  readonly characters: Float32Array;
  readonly topics: Float32Array;
  readonly contents: { feature: string; value: number; weight: number }[] = [];
  private readonly hosts = new Map<string, number>();

  constructor(document: Document, space: FeatureSpace) {
    this.document = document;
    this.space = space;
    this.topics = float32s(space.topics.count);
    this.tokens = float32s(document.tokens.count);
    const { length } = document.surface.codes;
    this.characters = length > CHARACTERS.length ? float32s(length) : CHARACTERS.subarray(0, length).fill(0);
  }

  creditHost(host: string, weight: number): void {
    this.hosts.set(host, (this.hosts.get(host) ?? 0) + weight);
  }

  /** What moved the score most, strongest first. `side` is 1 when the post leans to spam, else -1. */
  reasons(side: number, topicWords: readonly string[][]): Reason[] {
    this.settleCharacters();
    const reasons: Reason[] = [];
    const add = (
      weights: Float32Array,
      [forSide, against]: readonly number[],
      reason: (index: number, weight: number) => Reason,
    ): void => {
      for (const index of [...largest(weights, side, forSide), ...largest(weights, -side, against)]) {
        reasons.push(reason(index, Math.round(weights[index] * 1000) / 1000));
      }
    };
    const hosts = [...this.hosts.keys()];
    add(this.wordTotals(), QUOTAS.word, (token, weight) => this.wordReason(token, weight));
    add(packed([...this.hosts.values()]), QUOTAS.link, (i, weight) => ({ code: "link", host: hosts[i], weight }));
    add(this.topics, QUOTAS.topic, (topic, weight) => ({
      code: "topic",
      topic,
      words: topicWords[topic].slice(0, 5),
      weight,
    }));
    add(packed(this.contents.map(({ weight }) => weight)), QUOTAS.content, (i, weight) => ({
      code: "content",
      feature: this.contents[i].feature,
      value: this.contents[i].value,
      weight,
    }));
    return (reasons as (Reason & { weight: number })[]).sort((a, b) => side * (b.weight - a.weight));
  }

  /** A link takes the credit of its own characters, and a token that of its own and the gap after it. */
  private settleCharacters(): void {
    const { links, tokens, text, surface } = this.document;
    const { characters } = this;
    const { flags } = surface;
    for (const { link, start, end } of links) {
      let weight = 0;
      for (let i = start; i < end; i++) weight += characters[i];
      characters.fill(0, start, end);
      this.creditHost(link.host, weight);
    }
    for (let token = 0, i = 0; token < tokens.count; token++) {
      const end = token + 1 < tokens.count ? text.origins[tokens.starts[token + 1]] : characters.length;
      let weight = 0;
      for (; i < end; i++) if (!(flags[i] & MARKUP)) weight += characters[i];
      this.tokens[token] += weight;
    }
  }

  /** Each word's total, under the index of its first token. */
  private wordTotals(): Float32Array {
    const { hashes, tags, count } = this.document.tokens;
    const mask = 2 ** (33 - Math.clz32(count)) - 1;
    const firstTokens = int32s(mask + 1);
    const totals = this.tokens;
    for (let token = 0; token < count; token++) {
      // An address is a reason as a link.
      if (tags[token] === URL_TAG) totals[token] = 0;
      let slot = hashes[token] & mask;
      while (firstTokens[slot] !== 0 && hashes[firstTokens[slot] - 1] !== hashes[token]) slot = (slot + 1) & mask;
      if (firstTokens[slot] === 0) firstTokens[slot] = token + 1;
      else {
        totals[firstTokens[slot] - 1] += totals[token];
        totals[token] = 0;
      }
    }
    return totals;
  }

  private wordReason(token: number, weight: number): Reason {
    const { text, tokens, surface } = this.document;
    const start = text.origins[tokens.starts[token]];
    const end = Math.min(text.origins[tokens.ends[token] - 1] + 1, start + MAX_TYPED_LENGTH);
    let typed = "";
    for (let i = start; i < end; i++) if (!(surface.flags[i] & MARKUP)) typed += textOf(surface.codes, i, i + 1);
    return { code: "word", text: spell(text, tokens, token), typed, weight };
  }
}

/** One kind of array keeps the engine's code for `largest` simple. */
function packed(values: number[]): Float32Array {
  const array = float32s(values.length);
  array.set(values);
  return array;
}

/** The indices of the `count` weights that lie furthest to `side` of zero, without sorting them all. */
function largest(weights: Float32Array, side: number, count: number): number[] {
  const best: number[] = [];
  let least = MIN_WEIGHT;
  for (let index = 0; index < weights.length && count > 0; index++) {
    const weight = side * weights[index];
    if (weight <= least) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && side * weights[best[at - 1]] < weight; at--) best[at] = best[at - 1];
    best[at] = index;
    if (best.length === count) least = side * weights[best[count - 1]];
  }
  return best;
}
