import type { FeatureSpace } from "./features.ts";
import type { Reason } from "./result.ts";
import { textOf } from "./text/characters.ts";
import type { Document } from "./text/document.ts";
import { MARKUP } from "./text/piece.ts";
import { URL_TAG } from "./text/tags.ts";
import { spell } from "./text/tokenize.ts";

type Credit<T> = [T, number];

/** How many of each kind of reason are given for the side that the score leans to, and against it. */
const QUOTAS = { word: [6, 2], link: [3, 1], topic: [2, 0], content: [2, 1] } as const;
const MIN_WEIGHT = 0.02;
const MAX_TYPED_LENGTH = 80;

/** Where the partitions credit their contributions, in log-odds, to things that a moderator can read. */
export class Ledger {
  readonly document: Document;
  readonly space: FeatureSpace;
  readonly tokens: Float32Array;
  /** By offset in the surface. */
  readonly characters: Float32Array;
  readonly topics: Credit<number>[] = [];
  readonly contents: Credit<{ feature: string; value: number }>[] = [];
  private readonly hosts = new Map<string, number>();

  constructor(document: Document, space: FeatureSpace) {
    this.document = document;
    this.space = space;
    this.tokens = new Float32Array(document.tokens.count);
    this.characters = new Float32Array(document.surface.codes.length);
  }

  creditHost(host: string, weight: number): void {
    this.hosts.set(host, (this.hosts.get(host) ?? 0) + weight);
  }

  /** What moved the score most, strongest first. `side` is 1 when the post leans to spam, else -1. */
  reasons(side: number, topicWords: readonly string[][]): Reason[] {
    this.settleCharacters();
    const strongest = <T>(credits: Iterable<Credit<T>>, [forSide, against]: readonly number[]): Credit<T>[] => {
      const all = [...credits].filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT);
      return [...largest(all, side, forSide), ...largest(all, -side, against)].map(([item, weight]) => [
        item,
        Math.round(weight * 1000) / 1000,
      ]);
    };
    return [
      ...strongest(this.wordCredits(), QUOTAS.word).map(([token, weight]) => ({
        code: "word" as const,
        ...this.spelling(token),
        weight,
      })),
      ...strongest(this.hosts, QUOTAS.link).map(([host, weight]) => ({ code: "link" as const, host, weight })),
      ...strongest(this.topics, QUOTAS.topic).map(([topic, weight]) => ({
        code: "topic" as const,
        topic,
        words: topicWords[topic].slice(0, 5),
        weight,
      })),
      ...strongest(this.contents, QUOTAS.content).map(([measure, weight]) => ({
        code: "content" as const,
        ...measure,
        weight,
      })),
    ].sort((a, b) => side * (b.weight - a.weight));
  }

  /** A link takes the credit of its own characters, and a token that of its own and the gap after it. */
  private settleCharacters(): void {
    const { links, tokens, text, surface } = this.document;
    const { characters } = this;
    for (const { link, start, end } of links) {
      let weight = 0;
      for (let i = start; i < end; i++) weight += characters[i];
      characters.fill(0, start, end);
      this.creditHost(link.host, weight);
    }
    for (let token = 0, i = 0; token < tokens.count; token++) {
      const end = token + 1 < tokens.count ? text.origins[tokens.starts[token + 1]] : characters.length;
      let weight = 0;
      for (; i < end; i++) if (!(surface.flags[i] & MARKUP)) weight += characters[i];
      this.tokens[token] += weight;
    }
  }

  /** Each word's total, under the index of its first token. */
  private wordCredits(): Credit<number>[] {
    const { hashes, tags, count } = this.document.tokens;
    const mask = 2 ** (33 - Math.clz32(count)) - 1;
    const firstTokens = new Int32Array(mask + 1);
    const totals = this.tokens;
    for (let token = 0; token < count; token++) {
      let slot = hashes[token] & mask;
      while (firstTokens[slot] !== 0 && hashes[firstTokens[slot] - 1] !== hashes[token]) slot = (slot + 1) & mask;
      if (firstTokens[slot] === 0) firstTokens[slot] = token + 1;
      else {
        totals[firstTokens[slot] - 1] += totals[token];
        totals[token] = 0;
      }
    }
    const credits: Credit<number>[] = [];
    for (let token = 0; token < count; token++) {
      if (Math.abs(totals[token]) >= MIN_WEIGHT && tags[token] !== URL_TAG) credits.push([token, totals[token]]);
    }
    return credits;
  }

  private spelling(token: number): { text: string; typed: string } {
    const { text, tokens, surface } = this.document;
    const start = text.origins[tokens.starts[token]];
    const end = Math.min(text.origins[tokens.ends[token] - 1] + 1, start + MAX_TYPED_LENGTH);
    let typed = "";
    for (let i = start; i < end; i++) if (!(surface.flags[i] & MARKUP)) typed += textOf(surface.codes, i, i + 1);
    return { text: spell(text, tokens, token), typed };
  }
}

/** The `count` credits that lie furthest to `side` of zero, without sorting them all. */
function largest<T>(credits: Credit<T>[], side: number, count: number): Credit<T>[] {
  const best: Credit<T>[] = [];
  for (const credit of credits) {
    let at = best.length;
    while (at > 0 && side * best[at - 1][1] < side * credit[1]) at--;
    if (at >= count || side * credit[1] <= 0) continue;
    best.splice(at, 0, credit);
    if (best.length > count) best.pop();
  }
  return best;
}
