// A Bloom filter of a text's runs of letters, small enough to log with every post. It tells which posts may hold a word
// without reading them again. Stored data depends on it.
import { DIGIT, KANA } from "../base/character-classes.ts";
import { classOf, textOf } from "../base/characters.ts";
import { avalanche, hashStep } from "../base/hash.ts";
import type { CleanText } from "./clean.ts";

/** Each character of a filter is this code plus six bits. */
export const FIRST_CODE = 48;
export const BITS = 6;
/** A hash stays a small integer, which the engine divides fastest. */
const HASH_SHIFT = 2;

/** Hashes each three letters in a row, or two where a script has no spaces. All between letters is passed over. */
function eachGram({ codes, classes, length }: Omit<CleanText, "origins">, visit: (hash: number) => void): void {
  let first = 0;
  let second = 0;
  let wasUnspaced = false;
  for (let i = 0; i < length; i++) {
    if (classes[i] < KANA) continue;
    const isUnspaced = classes[i] < DIGIT;
    const isPair = isUnspaced || wasUnspaced;
    if (isPair ? second : first)
      visit(avalanche(hashStep(hashStep(isPair ? 0 : first, second), codes[i])) >>> HASH_SHIFT);
    first = second;
    second = codes[i];
    wasUnspaced = isUnspaced;
  }
}

/** A long text repeats its grams, so the filter grows more slowly than it does. */
export function gramFilterOf(texts: CleanText[]): string {
  const length = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const size = 16 + Math.min(length >> 1, 512 + (length >> 4));
  const filter = new Uint8Array(size);
  for (const text of texts)
    eachGram(text, (hash) => {
      filter[((hash / BITS) | 0) % size] |= 1 << (hash % BITS);
    });
  for (let i = 0; i < size; i++) filter[i] += FIRST_CODE;
  return textOf(filter, 0, size);
}

/** A text that holds this clean word has bit `hash` mod the filter's size set, for each of these. */
export function gramsIn(word: string): number[] {
  const codes = Int32Array.from(word, (one) => one.codePointAt(0) as number);
  const hashes: number[] = [];
  eachGram({ codes, classes: Uint8Array.from(codes, classOf), length: codes.length }, (hash) => hashes.push(hash));
  return hashes;
}
