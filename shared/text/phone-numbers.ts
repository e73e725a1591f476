import { DIGIT, LATIN, OTHER_DIGIT } from "../base/character-classes.ts";
import { classOf, codeSet } from "../base/characters.ts";
import type { CleanText } from "./clean.ts";

const [SPACE, PLUS, ZERO, ONE, LETTER_O, LETTER_L, LETTER_I] = Array.from(" +01oli", (c) => c.charCodeAt(0));
const SEPARATORS = codeSet(" .()-ー−‐‑‒–—―");
const MIN_DIGITS = 10;
/** Of those, this many must be digits, and not letters that look like them. */
const MIN_TRUE_DIGITS = 5;
const MAX_GROUPS = 5;
// The sizes of a number's groups, one hexadecimal place each.
const NORTH_AMERICAN_SHAPES = [0x334, 0x1334];
const DATE_SHAPES = [0x224, 0x422];

const isTrueDigit = (kind: number): boolean => kind === DIGIT || kind === OTHER_DIGIT;

/** The ASCII digit that the character at `at` is or stands for, or 0. */
function digitAt({ codes, classes }: CleanText, at: number): number {
  const code = codes[at];
  if (classes[at] === DIGIT) return code;
  if (classes[at] !== OTHER_DIGIT) return code === LETTER_O ? ZERO : code === LETTER_L || code === LETTER_I ? ONE : 0;
  // Unicode keeps each script's digits in order, from zero.
  let zero = code;
  while (classOf(zero - 1) === OTHER_DIGIT) zero--;
  return ZERO + ((code - zero) % 10);
}

const ENDING_DIGITS = 9;
const MAX_COUNTRY_DIGITS = 3;

/** The same for every way of dialling a number, and for few others. */
export const phoneEnding = (digits: string): string => digits.slice(-ENDING_DIGITS);

/** Whether one is the other with its country's code, in place of any leading zero. */
export function isSamePhone(a: string, b: string): boolean {
  const [short, long] = [a, b].map((digits) => digits.replace(/^0+/, "")).sort((x, y) => x.length - y.length);
  return long.endsWith(short) && long.length - short.length <= MAX_COUNTRY_DIGITS;
}

/** Whether it is worth looking for a number at `start`. */
export function mayStartPhone(text: CleanText, start: number, wordEnd: number): boolean {
  const kind = text.classes[start];
  if (kind !== LATIN) return isTrueDigit(kind);
  return (
    digitAt(text, start) !== 0 &&
    (start + 1 === wordEnd ? text.codes[wordEnd] !== SPACE : digitAt(text, start + 1) !== 0)
  );
}

/**
 * Ten or eleven digits, or up to fifteen after a plus, in groups that do not read as a date or a list. Returns where
 * they end, or 0, and rewrites their stand-ins as digits.
 */
export function readPhone(text: CleanText, start: number): number {
  const { codes, classes, length } = text;
  const international = start > 0 && codes[start - 1] === PLUS;
  const most = international ? 15 : 11;
  const startsWithZero = digitAt(text, start) === ZERO;
  let [shape, digits, trueDigits, found] = [0, 0, 0, 0];
  for (let i = start, groups = 1; groups <= MAX_GROUPS; groups++) {
    const [groupStart, trueBefore] = [i, trueDigits];
    for (; i < length && digits <= most && digitAt(text, i) !== 0; i++, digits++)
      if (isTrueDigit(classes[i])) trueDigits++;
    const size = i - groupStart;
    if (size === 0 || digits > most || (size === 1 && (groups > 2 || startsWithZero))) break;
    // "I", "oil" and "lol" are words.
    if (trueDigits === trueBefore && codes[groups === 1 ? i : groupStart - 1] === SPACE) break;
    shape = shape * 16 + size;
    if (!international && DATE_SHAPES.includes(shape)) break;
    const dialled = international || startsWithZero || groups === 1 || NORTH_AMERICAN_SHAPES.includes(shape);
    if (digits >= MIN_DIGITS && trueDigits >= MIN_TRUE_DIGITS && dialled && (i === length || classes[i] !== LATIN))
      found = i;
    const separatorStart = i;
    while (i < length && i < separatorStart + 3 && SEPARATORS.has(codes[i])) i++;
  }
  for (let i = start; i < found; i++) {
    const digit = digitAt(text, i);
    if (digit) [codes[i], classes[i]] = [digit, DIGIT];
  }
  return found;
}
