// What labelled posts are made of, for the `unfamiliar` guard.

import type { Evidence } from "../../shared/features/familiarity.ts";
import { commonness, linkedDomains, pairsOf, sampledWords, weightOfWord } from "../../shared/features/familiarity.ts";
import type { Label } from "../../shared/post/post.ts";
import { promotionsOf } from "../../shared/promotion/promotions.ts";
import type { PostView } from "../../shared/text/post-view.ts";

/** In how many labelled posts each pair of letters occurs, and in how many of each class each site. */
export interface EvidenceCounts {
  pairs: Map<string, number>;
  domains: Map<string, Record<Label, number>>;
  promotingHam: number;
}

export interface ChosenEvidence {
  knownWords: Uint8Array;
  pairs: string[];
  spamDomains: string[];
  ownHam: Evidence["ownHam"];
}

const MIN_POSTS_WITH_WORD = 2;
const MIN_SPAM_WITH_DOMAIN = 3;
/** These keep the model's size within its budget. */
const MAX_PAIRS = 40_000;
const MAX_DOMAINS = 5000;
/** With 1 added, it fits a byte. */
const MAX_COUNT = 254;
const CODE_POINTS = 0x110000;

export class EvidenceTally {
  private readonly pairs = new Map<number, { posts: number; lastRow: number }>();
  private readonly domains: EvidenceCounts["domains"] = new Map();

  private promotingHam = 0;

  add(view: PostView, row: number, label: Label, isOwnHam: boolean): void {
    if (isOwnHam && promotionsOf(view).promoted.length > 0) this.promotingHam++;
    const { text, tokens } = view;
    const count = (a: number, b: number): void => {
      // Most pairs then have a small integer as their key.
      const key = a < 0x400 && b < 0x400 ? -(a * 0x400 + b) : a * CODE_POINTS + b;
      const seen = this.pairs.get(key);
      if (!seen) this.pairs.set(key, { posts: 1, lastRow: row });
      else if (seen.lastRow !== row) [seen.posts, seen.lastRow] = [seen.posts + 1, row];
    };
    for (const token of sampledWords(view)) pairsOf(text.codes, tokens.starts[token], tokens.ends[token], count);
    for (const domain of linkedDomains(view)) {
      const posts = this.domains.get(domain) ?? { spam: 0, ham: 0 };
      posts[label]++;
      this.domains.set(domain, posts);
    }
  }

  counts(): EvidenceCounts {
    const spelled = (key: number): string => {
      const base = key < 0 ? 0x400 : CODE_POINTS;
      return String.fromCodePoint(Math.floor(Math.abs(key) / base), Math.abs(key) % base);
    };
    return {
      pairs: new Map(Array.from(this.pairs, ([key, { posts }]) => [spelled(key), posts])),
      domains: this.domains,
      promotingHam: this.promotingHam,
    };
  }
}

function commonest(counts: Iterable<[string, number]>, least: number, most: number): string[] {
  return [...counts]
    .filter(([, count]) => count >= least)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, most)
    .map(([name]) => name);
}

interface WordCounts {
  word: string;
  labelled: number;
  ownHam: number;
}

/** Over each use of a word in the host's real posts, which sees only the other posts that have it. */
function meanCommonness(words: WordCounts[]): number {
  let [sum, weights] = [0, 1];
  for (const { word, ownHam } of words) {
    if (ownHam === 0) continue;
    const posts = Math.min(MAX_COUNT, ownHam);
    sum += weightOfWord(word.length) * posts * commonness(posts - 1);
    weights += weightOfWord(word.length) * posts;
  }
  return sum / weights;
}

export function chooseEvidence(parts: EvidenceCounts[], words: WordCounts[], labelled: number): ChosenEvidence {
  const pairs = new Map<string, number>();
  const spamByDomain = new Map<string, number>();
  for (const part of parts) {
    for (const [pair, posts] of part.pairs) pairs.set(pair, (pairs.get(pair) ?? 0) + posts);
    for (const [domain, { spam, ham }] of part.domains)
      spamByDomain.set(domain, ham > 0 ? -Infinity : (spamByDomain.get(domain) ?? 0) + spam);
  }
  // Five posts, or fewer in a small corpus.
  const postsWithPair = Math.max(2, Math.min(5, Math.ceil(labelled / 100)));
  return {
    knownWords: Uint8Array.from(words, (use) =>
      use.labelled >= MIN_POSTS_WITH_WORD ? 1 + Math.min(MAX_COUNT, use.ownHam) : 0,
    ),
    ownHam: { promoting: parts.reduce((sum, part) => sum + part.promotingHam, 0), commonness: meanCommonness(words) },
    pairs: commonest(pairs, postsWithPair, MAX_PAIRS),
    spamDomains: commonest(spamByDomain, MIN_SPAM_WITH_DOMAIN, MAX_DOMAINS),
  };
}
