// AssemblyScript: the scorer's inner loops, built as one module. ../loops.ts repeats their signatures for TypeScript.
// An array is given by its address, and may be read and written for 64 bytes past its end.

export { clean } from "./clean";
export { creditOrigins, creditTokens, findLargest, sumByWord, takeCredits } from "./credits";
export { foldIn } from "./fold-in";
export { logFrequencies, presences } from "./frequencies";
export { layOut } from "./layout";
export { addProducts, contributions, dot, hashForLive, products, scaleForLive } from "./linear";
export { minHash } from "./min-hash";
export { countNgrams, creditNgrams, findNgrams, keepEntries } from "./ngrams";
export { findEndings } from "./phrases";
export { findSentences, weighTokens } from "./sentences";
export { addPlaceholder, addPlainWords, addWord, findFirsts, plainLength, startTokens, tokenCount } from "./tokens";
export { countFeatures, findWords } from "./words";

export function firstFreeAddress(): usize {
  return (__heap_base + 63) & ~63;
}
