import { DIGIT, LATIN, LATIN_LIKE, OTHER_DIGIT, PUNCTUATION, SYMBOL } from "../base/character-classes.ts";
import { classOf, codeSet } from "../base/characters.ts";
import type { CleanText } from "./clean.ts";
import { TO_LATIN } from "./confusables.ts";

const [SPACE, PLUS, ZERO, ONE] = Array.from(" +01", (c) => c.charCodeAt(0));
const LIKE_ZERO = codeSet("oø〇○◯");
const LIKE_ONE = codeSet("liı");
/** These may as well part two groups, so they are taken for a 1 only if that gives no number. */
const STROKES = codeSet("|!¦");
const SEPARATORS = codeSet(" .()-ー−‐‑‒–—―");
/** Any other mark parts groups too, but these make lists, times, sizes and prices. */
const LIST_MARKS = codeSet(",、;:/×%$€£¥");
const MIN_DIGITS = 10;
/** Of those, this many must be digits, and not letters that look like them. */
const MIN_TRUE_DIGITS = 5;
const MAX_GROUPS = 5;
// The sizes of a number's groups, one hexadecimal place each.
const NORTH_AMERICAN_SHAPES = [0x334, 0x1334];
const DATE_SHAPES = [0x224, 0x422];

const isTrueDigit = (kind: number): boolean => kind === DIGIT || kind === OTHER_DIGIT;

/** The ASCII digit that the character at `at` is or stands for, or 0. */
function digitAt({ codes, classes }: CleanText, at: number, withStrokes = false): number {
  const code = codes[at];
  if (classes[at] === DIGIT) return code;
  if (classes[at] !== OTHER_DIGIT) {
    const drawn = (classes[at] === LATIN_LIKE && TO_LATIN.get(code)) || code;
    if (LIKE_ZERO.has(drawn)) return ZERO;
    // One that ends a number is punctuation.
    const isStroke = withStrokes && STROKES.has(code) && (classes[at + 1] >= DIGIT || classes[at + 2] === DIGIT);
    return LIKE_ONE.has(drawn) || isStroke ? ONE : 0;
  }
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

/** Where ten or eleven digits end, or up to fifteen after a plus, in groups that do not read as a date or a list. Or 0. */
function endOfPhone(text: CleanText, start: number, withStrokes: boolean): number {
  const { codes, classes, length } = text;
  const international = start > 0 && codes[start - 1] === PLUS;
  const most = international ? 15 : 11;
  const startsWithZero = digitAt(text, start) === ZERO;
  let [shape, digits, trueDigits, found, isOddlyParted] = [0, 0, 0, 0, false];
  for (let i = start, groups = 1; groups <= MAX_GROUPS; groups++) {
    const [groupStart, trueBefore] = [i, trueDigits];
    for (; i < length && digits <= most && digitAt(text, i, withStrokes) !== 0; i++, digits++)
      if (isTrueDigit(classes[i])) trueDigits++;
    const size = i - groupStart;
    if (size === 0 || digits > most || (size === 1 && (groups > 2 || startsWithZero))) break;
    if (isOddlyParted && !international && size !== 3 && size !== 4) break;
    // "I", "oil" and "lol" are words.
    if (trueDigits === trueBefore && codes[groups === 1 ? i : groupStart - 1] === SPACE) break;
    shape = shape * 16 + size;
    if (!international && DATE_SHAPES.includes(shape)) break;
    const dialled =
      international || (groups === 1 ? !withStrokes : startsWithZero || NORTH_AMERICAN_SHAPES.includes(shape));
    if (digits >= MIN_DIGITS && trueDigits >= MIN_TRUE_DIGITS && dialled && (i === length || classes[i] !== LATIN))
      found = i;
    const separatorStart = i;
    isOddlyParted = false;
    for (const stop = Math.min(length, i + 3); i < stop && digitAt(text, i, withStrokes) === 0; i++) {
      if (SEPARATORS.has(codes[i])) continue;
      const isMark = classes[i] === PUNCTUATION || classes[i] === SYMBOL;
      if (!isMark || LIST_MARKS.has(codes[i])) break;
      isOddlyParted = true;
    }
    // With spaces it is a sum, or a row of a table.
    if (isOddlyParted && !international && codes.subarray(separatorStart, i).includes(SPACE)) break;
  }
  return found;
}

/** Returns where the number at `start` ends, or 0, and rewrites its stand-ins as digits. */
export function readPhone(text: CleanText, start: number): number {
  const plainEnd = endOfPhone(text, start, false);
  const end = plainEnd || endOfPhone(text, start, true);
  for (let i = start; i < end; i++) {
    const digit = digitAt(text, i, !plainEnd);
    if (digit) [text.codes[i], text.classes[i]] = [digit, DIGIT];
  }
  return end;
}
