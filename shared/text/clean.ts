import {
  CAPITAL,
  CLASS_MASK,
  classOf,
  DIGIT,
  describe,
  EXPANDS,
  expansionOf,
  FOLD_SHIFT,
  GREEK_OR_CYRILLIC,
  HAN,
  INVISIBLE,
  KANA,
  LATIN,
  MARK,
  STYLED,
} from "./characters.ts";
import type { Surface } from "./layout.ts";
import { ANCHOR, MARKUP } from "./piece.ts";

/** Lower-case NFKC text without markup or disguise. The three arrays run side by side. */
export interface CleanText {
  codes: Int32Array;
  classes: Uint8Array;
  /** Where each character lies in the surface. */
  origins: Int32Array;
  length: number;
}

export interface CharacterCounts {
  capitals: number;
  digits: number;
  anchor: number;
  invisible: number;
  styled: number;
  /** Bit c is set when the text has a character of class c. */
  classesSeen: number;
}

const compositions = new Map<number, number>();
const MAX_COMPOSITIONS = 10_000;

/** The single character that NFC makes of a letter and a mark, or 0. */
function compose(letter: number, mark: number): number {
  if (letter > 0xffff || mark > 0x309a) return 0;
  const key = letter * 0x309b + mark;
  let composed = compositions.get(key);
  if (composed === undefined) {
    const text = String.fromCharCode(letter, mark).normalize("NFC");
    composed = text.length === 1 ? text.charCodeAt(0) : 0;
    if (compositions.size >= MAX_COMPOSITIONS) compositions.clear();
    compositions.set(key, composed);
  }
  return composed;
}

/** Strokes, underlines and keycaps, as opposed to the vowel signs of real scripts. */
function isDecoration(mark: number): boolean {
  return (mark >= 0x300 && mark <= 0x36f) || (mark >= 0x20d0 && mark <= 0x20ff);
}

/** Joiners are spelling in Persian, Indic scripts and emoji, and selectors are spelling everywhere. */
function isDisguise(invisible: number, after: number): boolean {
  const isSelector = invisible >> 4 === 0xfe0 || invisible >> 8 === 0xe01;
  return (
    !isSelector &&
    (after === LATIN || after === DIGIT || after === GREEK_OR_CYRILLIC || after === KANA || after === HAN)
  );
}

function capacityFor(typed: Int32Array): number {
  let capacity = typed.length;
  for (let i = 0; i < typed.length; i++) {
    if (typed[i] > 127 && describe(typed[i]) & EXPANDS) capacity += expansionOf(typed[i]).length;
  }
  return capacity;
}

export function clean({ codes: typed, flags }: Surface): { text: CleanText; counts: CharacterCounts } {
  const capacity = capacityFor(typed);
  const codes = new Int32Array(capacity);
  const classes = new Uint8Array(capacity);
  const origins = new Int32Array(capacity);
  const counts = { capitals: 0, digits: 0, anchor: 0, invisible: 0, styled: 0, classesSeen: 0 };
  let length = 0;
  for (let i = 0; i < typed.length; i++) {
    if (flags[i] & MARKUP) continue;
    const description = describe(typed[i]);
    const kind = description & CLASS_MASK;
    const code = description >> FOLD_SHIFT;
    if (kind === INVISIBLE) {
      if (length > 0 && isDisguise(typed[i], classes[length - 1])) counts.invisible++;
      continue;
    }
    if (code === 32 && (length === 0 || codes[length - 1] === 32)) continue;
    if (kind === MARK) {
      const composed = length > 0 ? compose(codes[length - 1], code) : 0;
      if (composed) codes[length - 1] = composed;
      else if (isDecoration(code)) counts.styled++;
      if (composed || isDecoration(code)) continue;
    }
    if (description & EXPANDS) {
      for (const part of expansionOf(typed[i])) {
        codes[length] = part;
        classes[length] = classOf(part);
        origins[length++] = i;
      }
      continue;
    }
    if (description & CAPITAL) counts.capitals++;
    if (description & STYLED) counts.styled++;
    if (kind === DIGIT) counts.digits++;
    if (flags[i] & ANCHOR) counts.anchor++;
    counts.classesSeen |= 1 << kind;
    codes[length] = code;
    classes[length] = kind;
    origins[length++] = i;
  }
  if (length > 0 && codes[length - 1] === 32) length--;
  return { text: { codes, classes, origins, length }, counts };
}
