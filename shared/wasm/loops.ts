/** Of an array in the kernel's memory. */
type Address = number;

/** What assembly/ exports. Each is described there. */
export interface Loops {
  firstFreeAddress(): Address;

  fingerprint(text: Address, length: number, units: Address): void;

  layOut(text: Address, pieces: Address, count: number, codes: Address, flags: Address): number;
  clean(
    typed: Address,
    flags: Address,
    length: number,
    codes: Address,
    classes: Address,
    origins: Address,
    counts: Address,
  ): number;

  startTokens(
    codes: Address,
    classes: Address,
    length: number,
    starts: Address,
    ends: Address,
    hashes: Address,
    placeholders: Address,
  ): void;
  addWord(start: number, end: number): void;
  addPlaceholder(start: number, end: number, placeholder: number, hash: number): void;
  addPlainWords(from: number, tagging: boolean): number;
  tokenCount(): number;
  plainLength(): number;
  findFirsts(hashes: Address, count: number, slots: Address, mask: number, firsts: Address): number;

  findEndings(codes: Address, length: number, shift: number, taken: Address, found: Address): number;
  minHash(tokens: Address, count: number, signature: Address): void;

  findWords(hashes: Address, length: number, vocabulary: Address, mask: number): void;
  presences(size: number, values: Address): void;
  countFeatures(features: Address, length: number, indices: Address, counts: Address): number;
  findNgrams(symbols: Address, length: number, shift: number, ngrams: number, buckets: Address, lasts: Address): void;
  keepEntries(ngrams: number, lasts: Address, list: Address, kept: Address): number;
  countNgrams(ngrams: number, lasts: Address, counts: Address): void;
  creditNgrams(
    length: number,
    ngrams: number,
    lasts: Address,
    counts: Address,
    contributions: Address,
    shares: Address,
    credits: Address,
  ): void;
  logFrequencies(size: number, counts: Address, factor: number, values: Address): void;
  foldIn(
    size: number,
    indices: Address,
    counts: Address,
    offsets: Address,
    topics: Address,
    weights: Address,
    topicCount: number,
    alpha: number,
    sweeps: number,
    words: Address,
    prior: Address,
    tokens: Address,
  ): void;

  weighTokens(words: Address, count: number, table: Address): void;
  findSentences(
    codes: Address,
    flags: Address,
    length: number,
    origins: Address,
    starts: Address,
    ends: Address,
    weights: Address,
    count: number,
    sentences: Address,
  ): number;

  products(size: number, indices: Address, values: Address, table: Address, codes: Address, out: Address): void;
  contributions(size: number, codes: Address, values: Address, shift: number, factor: number, out: Address): void;
  scaleForLive(size: number, codes: Address, values: Address, length: number, out: Address): void;
  hashForLive(size: number, indices: Address, seed: number, shift: number, out: Address): void;
  dot(size: number, indices: Address, values: Address, weights: Address): number;
  addProducts(size: number, indices: Address, values: Address, weights: Address, sums: Address): void;

  creditOrigins(letters: Address, origins: Address, length: number, characters: Address): void;
  sumByWord(tokens: Address, count: number, firsts: Address): void;
  findLargest(weights: Address, length: number, side: number, least: number, most: number, best: Address): number;
  takeCredits(characters: Address, start: number, end: number): number;
  creditTokens(
    characters: Address,
    flags: Address,
    length: number,
    origins: Address,
    starts: Address,
    count: number,
    tokens: Address,
  ): void;
}
