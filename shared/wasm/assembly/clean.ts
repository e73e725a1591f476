// AssemblyScript. Folds a surface to lower-case NFKC, without its markup and what is invisible.

import {
  CAPITAL,
  CLASS_MASK,
  DIGIT,
  EXPANDS,
  FOLD_SHIFT,
  HAN,
  INVISIBLE,
  KANA,
  LATIN,
  LATIN_LIKE,
  MARK,
  PUNCTUATION,
  SPACE,
  SPECIAL,
  STYLED,
  SYMBOL,
  UNSPACED,
} from "../../base/character-classes";
import { ANCHOR, MARKUP } from "../../base/text-flags";
import {
  allBytes,
  compose,
  descriptionOf,
  expansionAt,
  isBetween,
  isByte,
  printableLength,
  storeCodes,
} from "./characters";

// Where each of the counts is written.
const CAPITALS: usize = 0;
const DIGITS: usize = 4;
const IN_ANCHORS: usize = 8;
const INVISIBLES: usize = 12;
const STYLED_LETTERS: usize = 16;
const CLASSES_SEEN: usize = 20;
const HAS_LONE_LETTERS: usize = 24;

const DOLLAR = 36;

function addTo(address: usize, amount: u32): void {
  store<u32>(address, load<u32>(address) + amount);
}

/** Strokes, underlines and keycaps, as opposed to the vowel signs of real scripts. */
function isDecoration(mark: u32): bool {
  return (mark >= 0x300 && mark <= 0x36f) || (mark >= 0x20d0 && mark <= 0x20ff);
}

/** Joiners are spelling in Persian, Indic scripts and emoji, and selectors are spelling everywhere. */
function isDisguise(invisible: u32, after: i32): bool {
  const isSelector = invisible >> 4 === 0xfe0 || invisible >> 8 === 0xe01;
  return !isSelector && (after === LATIN || after === DIGIT || after === LATIN_LIKE || after === KANA || after === HAN);
}

/** An invisible character, a mark, a styled letter, or one that folds to several. Returns how many characters it wrote. */
function copySpecial(typed: u32, hasLast: bool, code: usize, kind: usize, counts: usize): usize {
  const description = descriptionOf(typed);
  const folded = description >> FOLD_SHIFT;
  if ((description & CLASS_MASK) === INVISIBLE) {
    if (hasLast && isDisguise(typed, load<u8>(kind - 1))) addTo(counts + INVISIBLES, 1);
    return 0;
  }
  const composed = (description & CLASS_MASK) === MARK && hasLast ? compose(load<u32>(code - 4), folded) : 0;
  if (composed) {
    store<u32>(code - 4, composed);
    return 0;
  }
  if (description & STYLED || isDecoration(folded)) addTo(counts + STYLED_LETTERS, 1);
  if (isDecoration(folded)) return 0;
  if (description & CAPITAL) addTo(counts + CAPITALS, 1);
  if ((description & CLASS_MASK) === DIGIT) addTo(counts + DIGITS, 1);
  let written: usize = 0;
  for (let part = folded; part !== 0; part = description & EXPANDS ? expansionAt(typed, u32(written)) : 0) {
    store<u32>(code + (written << 2), part);
    store<u8>(kind + written++, descriptionOf(part) & CLASS_MASK);
  }
  return written;
}

function hasFlag(flags: v128, flag: i32): u32 {
  return i8x16.bitmask(isByte(v128.and(flags, allBytes(flag)), flag));
}

/** 16 code points as bytes. One that does not fit becomes 0 or 255. */
function loadBytes(codes: usize): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_u(v128.load(codes), v128.load(codes, 16)),
    i16x8.narrow_i32x4_u(v128.load(codes, 32), v128.load(codes, 48)),
  );
}

function storeOffsets(origins: usize, first: usize): void {
  const offsets = i32x4.splat(i32(first));
  v128.store(origins, i32x4.add(offsets, i32x4(0, 1, 2, 3)));
  v128.store(origins, i32x4.add(offsets, i32x4(4, 5, 6, 7)), 16);
  v128.store(origins, i32x4.add(offsets, i32x4(8, 9, 10, 11)), 32);
  v128.store(origins, i32x4.add(offsets, i32x4(12, 13, 14, 15)), 48);
}

/** Writes which classes the text has, and whether it has enough letters or digits alone in a row to be a spaced-out word. */
function surveyClasses(classes: usize, length: usize, counts: usize): void {
  let lowBits = i8x16.splat(0);
  let highBits = lowBits;
  let threeAlone: u32 = 0;
  let fourAlone: u32 = 0;
  let inWord: u32 = 0;
  for (let at = classes; at <= classes + length; at += 16) {
    const kinds = v128.load(at);
    lowBits = v128.or(lowBits, i8x16.swizzle(i8x16(0, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), kinds));
    highBits = v128.or(highBits, i8x16.swizzle(i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, -128), kinds));
    // A bit for each of these characters, above those of the eight before them.
    const bits = i8x16.bitmask(v128.andnot(isBetween(kinds, KANA, CLASS_MASK), isByte(kinds, UNSPACED)));
    inWord = (inWord >> 16) | (bits << 8);
    const alone = ~inWord & (inWord >> 1) & ~(inWord >> 2);
    const three = (alone >> 2) & (alone >> 4) & (alone >> 6) & 0xffff;
    threeAlone |= three;
    fourAlone |= three & alone;
  }
  const seen = anyBits(lowBits) | (anyBits(highBits) << 8);
  store<u32>(counts, seen, CLASSES_SEEN);
  store<u32>(counts, seen & ((1 << KANA) | (1 << HAN)) ? threeAlone : fourAlone, HAS_LONE_LETTERS);
}

function anyBits(bytes: v128): u32 {
  let bits = i64x2.extract_lane(bytes, 0) | i64x2.extract_lane(bytes, 1);
  bits |= bits >>> 32;
  bits |= bits >>> 16;
  return u32(bits | (bits >>> 8)) & 255;
}

/** The output has room for `MAX_EXPANSION` times the input, and is followed by zeros. Returns its length. */
export function clean(
  typed: usize,
  flags: usize,
  typedLength: usize,
  codes: usize,
  classes: usize,
  origins: usize,
  counts: usize,
): usize {
  v128.store(counts, i8x16.splat(0));
  v128.store(counts, i8x16.splat(0), 16);
  let length: usize = 0;
  let isAfterSpace = true;
  let capitals: u32 = 0;
  let digits: u32 = 0;
  let inAnchors: u32 = 0;
  for (let i: usize = 0; i < typedLength; ) {
    const flag = load<u8>(flags + i);
    const code = load<u32>(typed + (i << 2));
    if (flag & MARKUP) {
      i += ctz(~hasFlag(v128.load(flags + i), MARKUP));
    } else if (code - 32 < 95 && !(code === 32 && isAfterSpace)) {
      // Up to 16 characters of ASCII at once.
      const bytes = loadBytes(typed + (i << 2));
      const byteFlags = v128.load(flags + i);
      const beforeMarkup = min<u32>(ctz(hasFlag(byteFlags, MARKUP)), u32(typedLength - i));
      const taken = min(beforeMarkup, printableLength(bytes, isAfterSpace));
      const isCapital = isBetween(bytes, 65, 90);
      const isDigit = isBetween(bytes, 48, 57);
      const lower = v128.or(bytes, v128.and(isCapital, i8x16.splat(32)));
      let kinds = v128.bitselect(allBytes(LATIN), allBytes(PUNCTUATION), isBetween(lower, 97, 122));
      kinds = v128.bitselect(allBytes(DIGIT), kinds, isDigit);
      kinds = v128.bitselect(allBytes(SPACE), kinds, isByte(bytes, 32));
      kinds = v128.bitselect(allBytes(SYMBOL), kinds, isByte(bytes, DOLLAR));
      storeCodes(codes + (length << 2), lower);
      v128.store(classes + length, kinds);
      storeOffsets(origins + (length << 2), i);
      const isTaken = (1 << taken) - 1;
      capitals += popcnt(i8x16.bitmask(isCapital) & isTaken);
      digits += popcnt(i8x16.bitmask(isDigit) & isTaken);
      inAnchors += popcnt(hasFlag(byteFlags, ANCHOR) & isTaken);
      i += taken;
      length += taken;
      isAfterSpace = load<u32>(typed + (i << 2) - 4) === 32;
    } else {
      const description = descriptionOf(code);
      const folded = description >> FOLD_SHIFT;
      if (description & SPECIAL) {
        const end = length + copySpecial(code, length > 0, codes + (length << 2), classes + length, counts);
        for (; length < end; length++) store<u32>(origins + (length << 2), i);
        isAfterSpace = length === 0 || load<u32>(codes + (length << 2) - 4) === 32;
      } else if (!(folded === 32 && isAfterSpace)) {
        capitals += u32((description & CAPITAL) !== 0);
        digits += u32((description & CLASS_MASK) === DIGIT);
        inAnchors += u32((flag & ANCHOR) !== 0);
        store<u32>(codes + (length << 2), folded);
        store<u8>(classes + length, description & CLASS_MASK);
        store<u32>(origins + (length++ << 2), i);
        isAfterSpace = folded === 32;
      }
      i++;
    }
  }
  if (length > 0 && isAfterSpace) length--;
  v128.store(codes + (length << 2), i8x16.splat(0));
  v128.store(classes + length, i8x16.splat(0));
  addTo(counts + CAPITALS, capitals);
  addTo(counts + DIGITS, digits);
  addTo(counts + IN_ANCHORS, inAnchors);
  surveyClasses(classes, length, counts);
  return length;
}
