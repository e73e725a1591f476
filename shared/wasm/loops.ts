/** The address of an array in the kernel's memory. */
type Pointer = number;

/** What assembly/ exports. Each is described there. */
export interface Loops {
  firstFreeAddress(): Pointer;

  layOut(text: Pointer, pieces: Pointer, count: number, codes: Pointer, flags: Pointer): number;
  clean(
    typed: Pointer,
    flags: Pointer,
    length: number,
    codes: Pointer,
    classes: Pointer,
    origins: Pointer,
    counts: Pointer,
  ): number;

  startTokens(
    codes: Pointer,
    classes: Pointer,
    length: number,
    starts: Pointer,
    ends: Pointer,
    hashes: Pointer,
    placeholders: Pointer,
  ): void;
  addWord(start: number, end: number): void;
  addPlaceholder(start: number, end: number, placeholder: number, hash: number): void;
  addPlainWords(from: number, tagging: boolean): number;
  tokenCount(): number;
  plainLength(): number;
  findFirsts(hashes: Pointer, count: number, slots: Pointer, mask: number, firsts: Pointer): number;

  findEndings(codes: Pointer, classes: Pointer, length: number, shift: number, taken: Pointer, found: Pointer): number;
  minHash(tokens: Pointer, count: number, signature: Pointer): void;

  findWords(hashes: Pointer, length: number, vocabulary: Pointer, mask: number): void;
  countFeatures(features: Pointer, length: number, indices: Pointer, counts: Pointer): number;
  findNgrams(symbols: Pointer, length: number, shift: number, ngrams: number, buckets: Pointer, lasts: Pointer): void;
  keepEntries(ngrams: number, lasts: Pointer, list: Pointer, kept: Pointer): number;
  countNgrams(ngrams: number, lasts: Pointer, counts: Pointer): void;
  creditNgrams(
    length: number,
    ngrams: number,
    lasts: Pointer,
    counts: Pointer,
    contributions: Pointer,
    shares: Pointer,
    credits: Pointer,
  ): void;
  presences(size: number, values: Pointer): void;
  logFrequencies(size: number, counts: Pointer, factor: number, values: Pointer): void;
  foldIn(
    size: number,
    indices: Pointer,
    counts: Pointer,
    offsets: Pointer,
    topics: Pointer,
    weights: Pointer,
    topicCount: number,
    alpha: number,
    sweeps: number,
    words: Pointer,
    prior: Pointer,
    tokens: Pointer,
  ): void;

  weighTokens(words: Pointer, count: number, table: Pointer): void;
  findSentences(
    codes: Pointer,
    flags: Pointer,
    length: number,
    origins: Pointer,
    starts: Pointer,
    ends: Pointer,
    weights: Pointer,
    count: number,
    sentences: Pointer,
  ): number;

  products(size: number, indices: Pointer, values: Pointer, table: Pointer, codes: Pointer, out: Pointer): void;
  contributions(size: number, codes: Pointer, values: Pointer, shift: number, factor: number, out: Pointer): void;
  scaleForLive(size: number, codes: Pointer, values: Pointer, length: number, out: Pointer): void;
  hashForLive(size: number, indices: Pointer, seed: number, shift: number, out: Pointer): void;
  dot(size: number, indices: Pointer, values: Pointer, weights: Pointer): number;
  addProducts(size: number, indices: Pointer, values: Pointer, weights: Pointer, sums: Pointer): void;

  creditOrigins(letters: Pointer, origins: Pointer, length: number, characters: Pointer): void;
  sumByWord(tokens: Pointer, count: number, firsts: Pointer): void;
  findLargest(weights: Pointer, length: number, side: number, least: number, most: number, best: Pointer): number;
  takeCredits(characters: Pointer, start: number, end: number): number;
  creditTokens(
    characters: Pointer,
    flags: Pointer,
    length: number,
    origins: Pointer,
    starts: Pointer,
    count: number,
    tokens: Pointer,
  ): void;
}
