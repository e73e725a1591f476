import type { Credits } from "../features/partition.ts";
import { typedText } from "../text/layout.ts";
import { URL_PLACEHOLDER } from "../text/placeholders.ts";
import type { PostView } from "../text/post-view.ts";
import { spell } from "../text/tokenize.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { Reason } from "./result.ts";
import { roundedWeight } from "./result.ts";

/** How many of each kind of reason are given for the side that the score leans to, and against it. */
const QUOTAS = { word: [6, 2], link: [3, 1], topic: [2, 0], content: [2, 1] } as const;
const MIN_WEIGHT = 0.02;
const MAX_TYPED_LENGTH = 80;

/** Gathers the partitions' credits for one view, and picks the reasons among them. */
export class Attribution implements Credits {
  readonly view: PostView;
  readonly tokens: Float32Array;
  readonly characters: Float32Array;
  readonly letters: Float32Array;
  readonly topics: Float32Array;
  readonly contents: Credits["contents"] = [];
  private readonly hosts = new Map<string, number>();
  private readonly topicWords: readonly string[][];
  private readonly workspace: Workspace;

  constructor(view: PostView, topicWords: readonly string[][], workspace: Workspace) {
    this.view = view;
    this.topicWords = topicWords;
    this.workspace = workspace;
    this.topics = workspace.float32s(topicWords.length);
    this.tokens = workspace.float32s(view.tokens.count);
    this.characters = workspace.float32s(view.surface.codes.length);
    this.letters = workspace.float32s(view.text.length);
  }

  creditHost(host: string, weight: number): void {
    this.hosts.set(host, (this.hosts.get(host) ?? 0) + weight);
  }

  /** What moved the score most, strongest first. `side` is 1 when the post leans to spam, else -1. */
  reasons(side: number): Reason[] {
    const totals = this.wordTotals(this.settleCharacters());
    const reasons: Reason[] = [];
    const add = (
      weights: Float32Array,
      [forSide, against]: readonly number[],
      reason: (index: number, weight: number) => Reason,
    ): void => {
      for (const index of largest(weights, side, forSide)) reasons.push(reason(index, roundedWeight(weights[index])));
      for (const index of largest(weights, -side, against)) reasons.push(reason(index, roundedWeight(weights[index])));
    };
    const hosts = [...this.hosts.keys()];
    add(totals, QUOTAS.word, (token, weight) => this.wordReason(token, weight));
    add(this.packed([...this.hosts.values()]), QUOTAS.link, (i, weight) => ({ code: "link", host: hosts[i], weight }));
    add(this.topics, QUOTAS.topic, (topic, weight) => ({
      code: "topic",
      topic,
      words: this.topicWords[topic].slice(0, 5),
      weight,
    }));
    add(this.packed(this.contents.map(({ weight }) => weight)), QUOTAS.content, (i, weight) => ({
      code: "content",
      feature: this.contents[i].feature,
      value: this.contents[i].value,
      weight,
    }));
    return (reasons as (Reason & { weight: number })[]).sort((a, b) => side * (b.weight - a.weight));
  }

  /**
   * A link takes the credit of its own characters, and a token that of its own and the gap after it, by
   * ../wasm/assembly/credits.ts. Gives the tokens' credits.
   */
  private settleCharacters(): Float32Array {
    const { links, tokens, text, surface } = this.view;
    const { kernel } = this.workspace;
    const loops = kernel.begin();
    const characters = kernel.put(this.characters);
    const origins = kernel.put(text.origins);
    const totals = kernel.put(this.tokens);
    loops.creditOrigins(kernel.put(this.letters), origins, text.length, characters);
    for (const { link, start, end } of links) this.creditHost(link.host, loops.takeCredits(characters, start, end));
    const flags = kernel.put(surface.flags);
    loops.creditTokens(
      characters,
      flags,
      surface.flags.length,
      origins,
      kernel.put(tokens.starts),
      tokens.count,
      totals,
    );
    return this.workspace.float32sAt(totals, tokens.count);
  }

  /** Moves each word's credits to its first token. */
  private wordTotals(totals: Float32Array): Float32Array {
    const { firsts, placeholders, count } = this.view.tokens;
    for (let token = 0; token < count; token++) {
      // An address is a reason as a link.
      const weight = placeholders[token] === URL_PLACEHOLDER ? 0 : totals[token];
      totals[token] = 0;
      totals[firsts[token]] += weight;
    }
    return totals;
  }

  private wordReason(token: number, weight: number): Reason {
    const { text, tokens, surface } = this.view;
    const start = text.origins[tokens.starts[token]];
    const end = Math.min(text.origins[tokens.ends[token] - 1] + 1, start + MAX_TYPED_LENGTH);
    return { code: "word", text: spell(text, tokens, token), typed: typedText(surface, start, end), weight };
  }

  /** One kind of array keeps the engine's code for `largest` simple. */
  private packed(values: number[]): Float32Array {
    const array = this.workspace.blankFloat32s(values.length);
    for (let i = 0; i < values.length; i++) array[i] = values[i];
    return array;
  }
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
