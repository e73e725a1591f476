import type { Credits } from "../features/partition.ts";
import { typedText } from "../text/layout.ts";
import { indicesOf, URL_PLACEHOLDER } from "../text/placeholders.ts";
import type { PostView } from "../text/post-view.ts";
import { spell } from "../text/tokenize.ts";
import type { Loops } from "../wasm/loops.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { Reason } from "./result.ts";
import { roundedWeight } from "./result.ts";

/** How many of each kind of reason are given for the side that the score leans to, and against it. */
const QUOTAS = { word: [6, 2], link: [3, 1], topic: [2, 0], content: [2, 1], signal: [2, 1] } as const;
const MAX_QUOTA = Math.max(...Object.values(QUOTAS).flat());
const MIN_WEIGHT = 0.02;
const MAX_TYPED_LENGTH = 80;

type WeightedReason = Extract<Reason, { weight: number }>;
type MakeReason = (index: number, weight: number) => WeightedReason;

/** Gathers the partitions' credits for one view, and picks the reasons among them. */
export class Attribution implements Credits {
  readonly view: PostView;
  readonly tokens: Float32Array;
  readonly characters: Float32Array;
  readonly letters: Float32Array;
  readonly topics: Float32Array;
  readonly contents: Credits["contents"] = [];
  readonly signals: Credits["signals"] = [];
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
    const { kernel } = this.workspace;
    const loops = kernel.begin();
    const words = this.putWordTotals(loops);
    const best = kernel.room(4 * MAX_QUOTA);
    const reasons: WeightedReason[] = [];
    const add = (weights: number, length: number, quotas: readonly number[], reason: MakeReason): void => {
      for (const [i, quota] of quotas.entries()) {
        const found = loops.findLargest(weights, length, i === 0 ? side : -side, MIN_WEIGHT, quota, best);
        for (let rank = 0; rank < found; rank++) {
          const index = kernel.intAt(best, rank);
          reasons.push(reason(index, roundedWeight(kernel.floatAt(weights, index))));
        }
      }
    };
    const { view, topics, contents, signals } = this;
    const hosts = [...this.hosts.keys()];
    add(words, view.tokens.count, QUOTAS.word, (token, weight) => this.wordReason(token, weight));
    add(kernel.putFloats([...this.hosts.values()]), hosts.length, QUOTAS.link, (i, weight) => ({
      code: "link",
      host: hosts[i],
      weight,
    }));
    add(kernel.put(topics), topics.length, QUOTAS.topic, (topic, weight) => ({
      code: "topic",
      topic,
      words: this.topicWords[topic].slice(0, 5),
      weight,
    }));
    add(kernel.putFloats(contents.map(({ weight }) => weight)), contents.length, QUOTAS.content, (i, weight) => ({
      code: "content",
      feature: contents[i].feature,
      value: contents[i].value,
      weight,
    }));
    const bySignal = kernel.putFloats(signals.map(({ weight }) => weight));
    add(bySignal, signals.length, QUOTAS.signal, (i, weight) => ({ code: "signal", ...signals[i], weight }));
    return reasons.sort((a, b) => side * (b.weight - a.weight));
  }

  /**
   * A link takes the credit of its own characters, and a token that of its own and the gap after it, by
   * ../wasm/assembly/credits.ts. Gives the address of each word's total, which is under its first token.
   */
  private putWordTotals(loops: Loops): number {
    const { links, tokens, text, surface } = this.view;
    const { placeholders, count } = tokens;
    const { kernel } = this.workspace;
    const characters = kernel.put(this.characters);
    const origins = kernel.put(text.origins);
    const totals = kernel.put(this.tokens);
    loops.creditOrigins(kernel.put(this.letters), origins, text.length, characters);
    for (const { link, start, end } of links) this.creditHost(link.host, loops.takeCredits(characters, start, end));
    const flags = kernel.put(surface.flags);
    loops.creditTokens(characters, flags, surface.flags.length, origins, kernel.put(tokens.starts), count, totals);
    // An address is a reason as a link.
    for (const token of indicesOf(URL_PLACEHOLDER, placeholders)) kernel.float32s[(totals >> 2) + token] = 0;
    loops.sumByWord(totals, count, kernel.put(tokens.firsts));
    return totals;
  }

  private wordReason(token: number, weight: number): WeightedReason {
    const { text, tokens, surface } = this.view;
    const start = text.origins[tokens.starts[token]];
    const end = Math.min(text.origins[tokens.ends[token] - 1] + 1, start + MAX_TYPED_LENGTH);
    return { code: "word", text: spell(text, tokens, token), typed: typedText(surface, start, end), weight };
  }
}
