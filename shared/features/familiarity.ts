// Whether a post is like anything that was labelled, as spam or as ham. It takes two tests, because a post may be
// in another script, or in another language with the same letters.

import { SYMBOL } from "../base/character-classes.ts";
import { avalanche, HASH_SEED, hashStep, hashText } from "../base/hash.ts";
import { hostOfSite, partsOfHost } from "../markup/url.ts";
import { NO_PLACEHOLDER } from "../text/placeholders.ts";
import type { PostView } from "../text/post-view.ts";
import type { Kernel } from "../wasm/kernel.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What labelled posts were made of. */
export interface Evidence {
  vocabulary: Vocabulary;
  /** For each word of the vocabulary: 0 unless labelled posts share it, and then 1 + the host's real posts with it, up to 255. */
  knownWords: Uint8Array;
  /** Adjacent letters, as `pairsOf` writes them. */
  pairs: Vocabulary;
  /** Sites that spam linked to, and ham never did. */
  spamDomains: Vocabulary;
  /** Of the host's real posts: how many promoted something, and their words' mean `commonness`. Format 3 has these. */
  ownHam?: { promoting: number; commonness: number };
}

export interface Shortfall {
  /** With "letters" the model can read nothing of the post; with "words", little. */
  lacks: "letters" | "words";
  knownWords: number;
  needed: number;
}

/** Stands before and after a word. */
const EDGE = "_".charCodeAt(0);
const MAX_WORDS_READ = 200;
const MAX_LETTERS_READ = 12;
const MIN_LEGIBLE_SHARE = 0.4;
const MIN_KNOWN_SHARE = 0.3;
/** Counted as known, so that a few odd words do not make a short post unfamiliar. */
const FREE_WORDS = 2;

export function isWord({ tokens, text }: PostView, token: number): boolean {
  return tokens.placeholders[token] === NO_PLACEHOLDER && text.classes[tokens.starts[token]] !== SYMBOL;
}

/** The tokens that are words, spread evenly over a long post. Symbols and placeholders count neither way. */
export function sampledWords(view: PostView): number[] {
  const { count } = view.tokens;
  const words: number[] = [];
  const stride = Math.ceil(count / MAX_WORDS_READ);
  for (let from = 0; from < count; from += stride) {
    let token = from;
    while (token < Math.min(count, from + stride) && !isWord(view, token)) token++;
    if (token < Math.min(count, from + stride)) words.push(token);
  }
  return words;
}

/** Calls `visit` with each two adjacent code points of a word, its edges included. */
export function pairsOf(
  codes: ArrayLike<number>,
  start: number,
  end: number,
  visit: (a: number, b: number) => void,
): void {
  const stop = Math.min(end, start + MAX_LETTERS_READ);
  for (let i = start; i < stop; i++) visit(i === start ? EDGE : codes[i - 1], codes[i]);
  if (stop === end) visit(codes[end - 1], EDGE);
}

export function isKnownWord({ vocabulary, knownWords }: Evidence, hash: number): boolean {
  const index = vocabulary.indexOf(hash);
  return index >= 0 && knownWords[index] > 0;
}

/** Of a word that so many of the host's real posts have. */
export const commonness = (posts: number): number => Math.log(1 + posts);

/** Languages share their shortest words, so those count for less. */
export const weightOfWord = (letters: number): number => Math.min(letters, 4);

/** A post that has this share of words that no labelled posts share, or this many, is wholly new to the model. */
const NEW_SHARE = 0.6;
const NEW_WORDS = 12;
/** A long text has more, and scores higher too. But so has long spam in the host's language, which keeps this share of the usual commonness. */
const MAX_NOVELTY = 3;
const NATIVE_SHARE = 0.22;
/** Ordinary posts differ by this much. */
const USUAL_SPREAD = 1;

/**
 * How much rarer its words are in the host's real posts than is usual, which is what another language looks like. A short
 * post in the known words of spam is no stranger, so that counts in proportion to the words that are new.
 */
export function strangeness(view: PostView, { vocabulary, knownWords, ownHam }: Evidence): number {
  const words = sampledWords(view);
  let [sum, weights, unknown] = [0, 1, 0];
  for (const token of words) {
    const known = knownWords[vocabulary.indexOf(view.tokens.hashes[token])] ?? 0;
    const weight = weightOfWord(view.tokens.ends[token] - view.tokens.starts[token]);
    weights += weight;
    if (known === 0) unknown++;
    else sum += weight * commonness(known - 1);
  }
  const [own, usual] = [sum / weights, ownHam?.commonness ?? 0];
  const rarity = usual - own - USUAL_SPREAD;
  const byShare = Math.min(1, (unknown + 1) / (NEW_SHARE * words.length + 1));
  const novelty = Math.max(byShare, Math.min(own < NATIVE_SHARE * usual ? MAX_NOVELTY : 1, (unknown + 1) / NEW_WORDS));
  return Math.max(0, rarity) * novelty ** 2;
}

/** At least half of its pairs are known. */
function isLegible({ text, tokens }: PostView, token: number, { pairs }: Evidence): boolean {
  let balance = 0;
  pairsOf(text.codes, tokens.starts[token], tokens.ends[token], (a, b) => {
    balance += pairs.indexOf(avalanche(hashStep(hashStep(HASH_SEED, a), b))) >= 0 ? 1 : -1;
  });
  return balance >= 0;
}

const MAX_LINKS_READ = 100;

/** The sites that a post links to or is signed with. */
export function linkedDomains({ links, post }: PostView): Set<string> {
  const hosts = [...links.slice(0, MAX_LINKS_READ).map(({ link }) => link.host), hostOfSite(post.authorUrl ?? "")];
  return new Set([...new Set(hosts)].flatMap((host) => (host ? partsOfHost(host).domain : [])));
}

/** Undefined for a familiar post. One familiar view is enough, unless it has no words to go by and another has. */
export function shortfallOfViews(views: PostView[], evidence: Evidence, kernel: Kernel): Shortfall | undefined {
  const worded = views.length > 1 ? views.filter((view) => sampledWords(view).length > 0) : views;
  const shortfalls = worded.map((view) => shortfallOf(view, evidence, kernel));
  return shortfalls.every(Boolean) ? shortfalls[0] : undefined;
}

/** In log-odds above the threshold. New spam is often in new words, and the model's letters are enough to know it by. */
const BLATANT = 6;

export function isUnfamiliar(shortfall: Shortfall | undefined, logOdds: number, spamAbove: number): boolean {
  return shortfall !== undefined && (shortfall.lacks === "letters" || logOdds < spamAbove + BLATANT);
}

function shortfallOf(view: PostView, evidence: Evidence, kernel: Kernel): Shortfall | undefined {
  const words = sampledWords(view);
  const lettersNeeded = Math.ceil(MIN_LEGIBLE_SHARE * words.length);
  kernel.begin();
  const indices = evidence.vocabulary.putIndices(view.tokens.hashes, kernel);
  const unknown: number[] = [];
  let known = 0;
  for (let i = 0; i < words.length && known < lettersNeeded; i++) {
    const index = kernel.intAt(indices, words[i]);
    if (index >= 0 && evidence.knownWords[index] > 0) known++;
    else unknown.push(words[i]);
  }
  if (known >= lettersNeeded) return undefined;
  const legible = known + unknown.filter((token) => isLegible(view, token, evidence)).length;
  const wordsNeeded = Math.ceil(MIN_KNOWN_SHARE * (words.length + FREE_WORDS)) - FREE_WORDS;
  if (legible >= lettersNeeded && known >= wordsNeeded) return undefined;
  for (const domain of linkedDomains(view)) if (evidence.spamDomains.indexOf(hashText(domain)) >= 0) return undefined;
  return legible < lettersNeeded
    ? { lacks: "letters", knownWords: legible, needed: lettersNeeded }
    : { lacks: "words", knownWords: known, needed: wordsNeeded };
}
