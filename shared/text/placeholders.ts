// The spans that count as one token each, after Masuda and Fukumoto, and the finders of numbers and masked words.
import { DIGIT, HAN, KANA, LATIN } from "../base/character-classes.ts";
import { codeSet, isKatakana } from "../base/characters.ts";
import type { CleanText } from "./clean.ts";

export const PLACEHOLDERS = ["", "<URL>", "<TEL>", "<FUSEJI>", "<NUM>", "<EMAIL>"] as const;
export const NO_PLACEHOLDER = 0;
export const URL_PLACEHOLDER = 1;
export const TEL_PLACEHOLDER = 2;
export const FUSEJI_PLACEHOLDER = 3;
export const NUM_PLACEHOLDER = 4;
export const EMAIL_PLACEHOLDER = 5;

/** Of the tokens that are this placeholder. */
export function indicesOf(placeholder: number, placeholders: Uint8Array): number[] {
  const indices: number[] = [];
  for (let i = placeholders.indexOf(placeholder); i >= 0; i = placeholders.indexOf(placeholder, i + 1)) indices.push(i);
  return indices;
}

const [STAR, COMMA, DOT] = Array.from("*,.", (c) => c.charCodeAt(0));

/** Digits with their commas and decimal points. Digits that begin a word, as in `4d`, are left to it. */
export function findNumber({ codes, classes, length }: CleanText, start: number, wordEnd: number): number {
  let end = start;
  while (end < length && classes[end] === DIGIT) {
    end++;
    if ((codes[end] === COMMA || codes[end] === DOT) && end + 1 < length && classes[end + 1] === DIGIT) end++;
  }
  return end >= wordEnd ? end : 0;
}

const CIRCLES = codeSet("○●◯〇◎⚪⚫");
/** After one of these a circle is a word of its own, or the zero of 二〇二四. */
const BEFORE_PLAIN_CIRCLE = codeSet("はがをにのもと一二三四五六七八九");
const SHAPES = codeSet("△▲□■◇◆×*");

/**
 * Given the offset just after a letter, where the masking symbols there end, or 0. Circles mask any
 * script. Other shapes also part words, so they count only inside katakana, and stars inside Latin.
 */
export function findMask({ codes, classes, length }: CleanText, at: number): number {
  const mask = codes[at];
  if (at >= length || (mask < 128 && mask !== STAR)) return 0;
  const isCircle = CIRCLES.has(mask) && !BEFORE_PLAIN_CIRCLE.has(codes[at - 1]);
  if (!isCircle && !SHAPES.has(mask)) return 0;
  let end = at + 1;
  while (end < length && end < at + 3 && codes[end] === mask) end++;
  if (end === length) return 0;
  const inLatin = classes[at - 1] === LATIN && classes[end] === LATIN;
  const inJapanese = [classes[at - 1], classes[end]].every((kind) => kind === KANA || kind === HAN);
  const inKatakana = isKatakana(codes[at - 1]) && isKatakana(codes[end]);
  return inKatakana || (isCircle && (inLatin || inJapanese)) || (mask === STAR && inLatin) ? end : 0;
}
