import { ANCHOR, MARKUP } from "../markup/piece.ts";
import type { Arena } from "../wasm/arena.ts";
import {
  CAPITAL,
  CLASS_MASK,
  classOf,
  DIGIT,
  describe,
  EXPANDS,
  expansionOf,
  FOLD_SHIFT,
  HAN,
  INVISIBLE,
  KANA,
  LATIN,
  LATIN_LIKE,
  MARK,
  MAX_EXPANSION,
  SPECIAL,
  STYLED,
} from "./characters.ts";
import type { Surface } from "./layout.ts";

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
  /** False when there can be no spaced-out word, which saves looking for one. */
  hasLoneLetters: boolean;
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
  return !isSelector && (after === LATIN || after === DIGIT || after === LATIN_LIKE || after === KANA || after === HAN);
}

function withRoomFor(capacity: number, arena: Arena, old?: CleanText): CleanText {
  const text = {
    codes: arena.int32s(capacity),
    classes: arena.bytes(capacity),
    origins: arena.int32s(capacity),
    length: old?.length ?? 0,
  };
  if (old) for (const key of ["codes", "classes", "origins"] as const) text[key].set(old[key]);
  return text;
}

export function clean(surface: Surface, arena: Arena): { text: CleanText; counts: CharacterCounts } {
  const typed = surface.codes;
  const counts = { capitals: 0, digits: 0, anchor: 0, invisible: 0, styled: 0, classesSeen: 0, hasLoneLetters: false };
  let text = withRoomFor(typed.length + (typed.length >> 4) + MAX_EXPANSION, arena);
  for (let i = copyPlain(surface, 0, text, counts); i < typed.length; i = copyPlain(surface, i + 1, text, counts)) {
    if (text.length + MAX_EXPANSION + typed.length - i > text.codes.length)
      text = withRoomFor(2 * text.codes.length, arena, text);
    copySpecial(typed[i], i, text, counts);
  }
  if (text.length > 0 && text.codes[text.length - 1] === 32) text.length--;
  return { text, counts };
}

/** The last seven characters' bits, 1 for a letter or digit, when three stand alone in a row. */
const LONE_LETTERS = 0b0101010;

/** Copies from `start` until a character needs `copySpecial`, and returns that offset. Sums bits in place of branching. */
function copyPlain({ codes: typed, flags }: Surface, start: number, text: CleanText, counts: CharacterCounts): number {
  const { codes, classes, origins } = text;
  let { length } = text;
  let previous = length > 0 ? codes[length - 1] : 32;
  let capitals = 0;
  let digits = 0;
  let anchor = 0;
  let classesSeen = 0;
  let recent = 0;
  let i = start;
  for (; i < typed.length; i++) {
    const flag = flags[i];
    if (flag & MARKUP) continue;
    const description = describe(typed[i]);
    if (description & SPECIAL) break;
    const kind = description & CLASS_MASK;
    const code = description >> FOLD_SHIFT;
    if (((code ^ 32) | (previous ^ 32)) === 0) continue;
    previous = code;
    capitals += description & CAPITAL;
    digits += ((1 << kind) >> DIGIT) & 1;
    anchor += flag & ANCHOR;
    classesSeen |= 1 << kind;
    recent = ((recent << 1) | ((INVISIBLE - kind) >>> 31)) & 127;
    if (recent === LONE_LETTERS) counts.hasLoneLetters = true;
    codes[length] = code;
    classes[length] = kind;
    origins[length++] = i;
  }
  text.length = length;
  counts.capitals += capitals / CAPITAL;
  counts.digits += digits;
  counts.anchor += anchor / ANCHOR;
  counts.classesSeen |= classesSeen;
  if (i < typed.length || (recent << 1) % 128 === LONE_LETTERS) counts.hasLoneLetters = true;
  return i;
}

/** An invisible character, a mark, a styled letter, or one that folds to several. */
function copySpecial(typed: number, origin: number, text: CleanText, counts: CharacterCounts): void {
  const description = describe(typed);
  const kind = description & CLASS_MASK;
  const code = description >> FOLD_SHIFT;
  const last = text.length - 1;
  if (kind === INVISIBLE) {
    if (last >= 0 && isDisguise(typed, text.classes[last])) counts.invisible++;
    return;
  }
  const composed = kind === MARK && last >= 0 ? compose(text.codes[last], code) : 0;
  if (composed) {
    text.codes[last] = composed;
    return;
  }
  if (description & STYLED || isDecoration(code)) counts.styled++;
  if (isDecoration(code)) return;
  if (description & CAPITAL) counts.capitals++;
  if (kind === DIGIT) counts.digits++;
  for (const part of description & EXPANDS ? expansionOf(typed) : [code]) {
    counts.classesSeen |= 1 << classOf(part);
    text.codes[text.length] = part;
    text.classes[text.length] = classOf(part);
    text.origins[text.length++] = origin;
  }
}
