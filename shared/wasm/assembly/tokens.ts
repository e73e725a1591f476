// AssemblyScript. Keeps the list of a text's tokens, and finds the plain ones itself. shared/text/tokenize.ts finds the rest.

import { CLASS_MASK, DIGIT, KANA, LATIN, MARK, OTHER_DIGIT, SYMBOL } from "../../base/character-classes";
import { MAX_WORD } from "../limits";
import { isBetween, isByte } from "./characters";
import { avalanche, HASH_SEED, hashStep } from "./hash";

// These last from one `startTokens` to the next.
let codes: usize = 0;
let classes: usize = 0;
let length: usize = 0;
let starts: usize = 0;
let ends: usize = 0;
let hashes: usize = 0;
let placeholders: usize = 0;
let count: usize = 0;
let wordsLength: usize = 0;

/** The four lists have room for a token at every character. */
export function startTokens(
  textCodes: usize,
  textClasses: usize,
  textLength: usize,
  tokenStarts: usize,
  tokenEnds: usize,
  tokenHashes: usize,
  tokenPlaceholders: usize,
): void {
  codes = textCodes;
  classes = textClasses;
  length = textLength;
  starts = tokenStarts;
  ends = tokenEnds;
  hashes = tokenHashes;
  placeholders = tokenPlaceholders;
  count = 0;
  wordsLength = 0;
  // So that no loop below needs to look for the end.
  v128.store(codes + (length << 2), i32x4.splat(32));
  v128.store(classes + length, i8x16.splat(0));
}

export function tokenCount(): usize {
  return count;
}

export function plainLength(): usize {
  return wordsLength;
}

export function addPlaceholder(start: usize, end: usize, placeholder: u32, hash: u32): void {
  const index = count++;
  store<u32>(starts + (index << 2), start);
  store<u32>(ends + (index << 2), end);
  store<u32>(hashes + (index << 2), hash);
  store<u8>(placeholders + index, placeholder);
}

export function addWord(start: usize, end: usize): void {
  let hash = HASH_SEED;
  const stop = codes + (min(end, start + MAX_WORD) << 2);
  for (let at = codes + (start << 2); at < stop; at += 4) hash = hashStep(hash, load<u32>(at));
  wordsLength += end - start;
  addPlaceholder(start, end, 0, avalanche(hash));
}

function codeAt(offset: usize): u32 {
  return load<u32>(codes + (offset << 2));
}

function classAt(offset: usize): i32 {
  return load<u8>(classes + offset);
}

/** Past the end if there is none. */
function nextStart(from: usize): usize {
  let at = from;
  for (; at < length; at += 16) {
    const kinds = v128.load(classes + at);
    const isLetter = v128.andnot(isBetween(kinds, KANA, CLASS_MASK), isByte(kinds, MARK));
    const found = i8x16.bitmask(v128.or(isLetter, isByte(kinds, SYMBOL)));
    if (found) return at + ctz(found);
  }
  return at;
}

/** An apostrophe between Latin letters is part of the word. */
function endOfWord(start: usize): usize {
  let end = start + 1;
  for (;;) {
    const run = ctz(~i8x16.bitmask(isBetween(v128.load(classes + end), DIGIT, CLASS_MASK)));
    end += run;
    if (run === 16) continue;
    if (codeAt(end) !== u32("'".charCodeAt(0)) || classAt(end + 1) !== LATIN || classAt(end - 1) !== LATIN) break;
    end++;
  }
  return end;
}

/** Whether bit `code` - `first` of `set` is 1. */
function isIn(set: u64, first: u32, code: u32): bool {
  return code - first < 64 && ((set >> (code - first)) & 1) !== 0;
}

/** i, l and o, from 64. */
const DIGIT_STAND_INS: u64 = (1 << 41) | (1 << 44) | (1 << 47);
/** Those of * + - . : @ _ from 32. */
const JOINING_MARKS: u64 = (1 << 10) | (1 << 11) | (1 << 13) | (1 << 14) | (1 << 26) | (1 << 32) | (1 << 63);

function isTrueDigit(offset: usize): bool {
  return classAt(offset) === DIGIT || classAt(offset) === OTHER_DIGIT;
}

/** False only if the word can start no address, masked word, phone number or number. */
function mayStartPlaceholder(start: usize, end: usize): bool {
  const after = codeAt(end);
  if (after !== 32 && codeAt(end + 1) !== 32 && (after > 127 || isIn(JOINING_MARKS, 32, after))) return true;
  for (let at = start; at < end; at++) {
    if (isTrueDigit(at)) return true;
    if (!isIn(DIGIT_STAND_INS, 64, codeAt(at))) return false;
  }
  return after !== 32;
}

/** Adds words and symbols. Stops at unspaced text, or with `tagging` at what may be a placeholder, and returns that offset. */
export function addPlainWords(from: usize, tagging: bool): usize {
  let start = nextStart(from);
  while (start < length) {
    let end = start + 1;
    if (classAt(start) !== SYMBOL) {
      if (classAt(start) < DIGIT) break;
      end = endOfWord(start);
      if (tagging && mayStartPlaceholder(start, end)) break;
    }
    addWord(start, end);
    start = nextStart(end);
  }
  return start;
}

/** Writes for each hash the index of its first copy, and returns how many differ. `slots` has room for `mask` + 1 numbers. */
export function findFirsts(list: usize, size: u32, slots: usize, mask: u32, firsts: usize): usize {
  memory.fill(slots, 0xff, (mask + 1) << 2);
  let distinct: usize = 0;
  for (let index: u32 = 0; index < size; index++) {
    const hash = load<u32>(list + (index << 2));
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      // An empty slot is above every index, so the hash is then compared with itself.
      const first = min(index, load<u32>(slots + (slot << 2)));
      if (load<u32>(list + (first << 2)) !== hash) continue;
      store<u32>(slots + (slot << 2), first);
      store<u32>(firsts + (index << 2), first);
      distinct += usize(first === index);
      break;
    }
  }
  return distinct;
}
