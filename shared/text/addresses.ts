// Finds web and mail addresses. Each finder is given the offset where a token starts, and returns where it ends, or 0.

import { parse } from "tldts";
import { DIGIT, KANA, LATIN, LATIN_LIKE, MARK, UNSPACED } from "../base/character-classes.ts";
import { textOf } from "../base/characters.ts";
import type { CleanText } from "./clean.ts";

function asciiSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const HOST = asciiSet(/[a-z0-9.-]/);
const MAILBOX = asciiSet(/[a-z0-9._+-]/);
const AUTHORITY = asciiSet(/[a-z0-9._:@%-]/);
const USER = asciiSet(/[!$-.0-;=_a-z~]/);
const URL_BODY = asciiSet(/[!#-;=?-Z^_a-z~]/);
const URL_TRAILER = asciiSet(/[.,;:!?'*(_]/);
const [OPEN, CLOSE, DOT, SLASH, COLON, AT, QUERY, FRAGMENT, FULL_STOP, HYPHEN] = Array.from("()./:@?#。-", (c) =>
  c.charCodeAt(0),
);

const SCHEME = /^(?:h?ttps?|ftp)$/;
/** Endings that make a bare name a host: neither a file extension nor a word that follows a full stop. */
const PLAIN_SUFFIX = /\.(?:com|net|org|info|biz|xyz|edu|gov|jp|ru|cn|uk|tk|tv|br|kr|tw|de|fr|nl)$/;
const MAX_ADDRESS = 2000;
const MAX_HOST = 253;
const MAX_LABEL = 63;

const isAlphabetic = (kind: number): boolean => kind === LATIN || kind === LATIN_LIKE || kind === MARK;
const isIcann = (host: string): boolean => parse(host, { extractHostname: false }).isIcann === true;

/** Letters such as ü and я are part of a name, as they are to a browser. */
function skip({ codes, classes, length }: CleanText, start: number, set: Uint8Array, limit: number): number {
  const stop = Math.min(length, start + limit);
  let end = start;
  while (end < stop && (codes[end] < 128 ? set[codes[end]] : isAlphabetic(classes[end]))) end++;
  return end;
}

/** Japanese puts no space after an address, so its letters are part of a host only in a label that more follows. */
function skipHost(text: CleanText, start: number, set: Uint8Array, limit: number): number {
  const { codes, classes, length } = text;
  for (let end = start; ; ) {
    end = skip(text, end, set, start + limit - end);
    if (end >= Math.min(length, start + limit) || codes[end] < 128) return end;
    // In "a.comとb.com" the first address is whole.
    if (codes[end - 1] !== DOT && codes.subarray(start, end).includes(DOT) && isIcann(textOf(codes, start, end)))
      return end;
    let labelEnd = end;
    while (labelEnd < Math.min(length, end + MAX_LABEL) && (classes[labelEnd] >= KANA || codes[labelEnd] === HYPHEN))
      labelEnd++;
    const goesOn = labelEnd + 1 < length && classes[labelEnd + 1] >= KANA;
    // A browser takes 。 for a dot, but after a whole host it ends the sentence.
    const isDot =
      codes[labelEnd] === DOT || (codes[labelEnd] === FULL_STOP && !codes.subarray(start, end).includes(DOT));
    if (goesOn && isDot) end = labelEnd + 1;
    else return labelEnd > end && isSuffix(text, start, end, labelEnd) ? labelEnd : end;
  }
}

/** Such as .みんな */
function isSuffix({ codes, classes }: CleanText, hostStart: number, start: number, end: number): boolean {
  return (
    start > hostStart &&
    codes[start - 1] === DOT &&
    (classes[start] > UNSPACED || isIcann(`a.${textOf(codes, start, end)}`))
  );
}

function endOfHost(text: CleanText, start: number, skipper = skip): number {
  let end = skipper(text, start, HOST, MAX_HOST);
  while (end > start && text.classes[end - 1] < KANA) end--;
  return end;
}

/** A path stops at Japanese text. */
function endOfUrl(text: CleanText, from: number): number {
  const { codes, classes } = text;
  const userEnd = skip(text, from, USER, MAX_HOST);
  let end = skipHost(text, userEnd < text.length && codes[userEnd] === AT ? userEnd + 1 : from, AUTHORITY, MAX_ADDRESS);
  if (codes[end] === SLASH || codes[end] === QUERY || codes[end] === FRAGMENT) {
    const stop = Math.min(text.length, from + MAX_ADDRESS);
    while (end < stop && (codes[end] < 128 ? URL_BODY[codes[end]] : classes[end] >= DIGIT)) end++;
  }
  let open = 0;
  for (let i = from; i < end; i++) {
    if (codes[i] === OPEN) open++;
    else if (codes[i] === CLOSE && --open < 0) end = i;
  }
  while (end > from && URL_TRAILER[codes[end - 1]]) end--;
  return end;
}

/** `wordEnd` is where the plain word at `start` ends. */
export function findSchemeUrl(text: CleanText, start: number, wordEnd: number): number {
  const { codes } = text;
  if (codes[wordEnd] !== COLON || codes[wordEnd + 1] !== SLASH || codes[wordEnd + 2] !== SLASH) return 0;
  if (wordEnd - start > 5 || !SCHEME.test(textOf(codes, start, wordEnd))) return 0;
  return Math.min(endOfUrl(text, wordEnd + 3), text.length);
}

/** Where the characters that a mailbox or a bare host may hold run out. */
export function endOfName(text: CleanText, start: number): number {
  return skip(text, start, MAILBOX, MAX_HOST);
}

export function findEmail(text: CleanText, nameEnd: number): number {
  if (nameEnd >= text.length || text.codes[nameEnd] !== AT) return 0;
  const end = endOfHost(text, nameEnd + 1);
  for (let i = nameEnd + 2; i < end; i++) if (text.codes[i] === DOT && isAlphabetic(text.classes[end - 1])) return end;
  return 0;
}

export function startsWithWww({ codes }: CleanText, start: number): boolean {
  return codes[start + 3] === DOT && textOf(codes, start, start + 3) === "www";
}

/** `www.shop.example`, `shop.com` and `bit.ly/x`, but not `main.rs` or `hmm...maybe`. */
export function findBareUrl(text: CleanText, start: number): number {
  const { codes, classes } = text;
  const hasWww = startsWithWww(text, start);
  const end = endOfHost(text, start, hasWww ? skipHost : skip);
  let dots = 0;
  for (let i = start; i < end; i++) {
    if (codes[i] === DOT && classes[i + 1] < KANA) return 0;
    if (codes[i] === DOT) dots++;
  }
  if (
    dots === 0 ||
    end - start < 4 ||
    classes[end - 1] === DIGIT ||
    classes[end - 2] === DIGIT ||
    classes[end - 2] < KANA
  )
    return 0;
  const host = textOf(codes, start, end);
  const hasPath = end < text.length && codes[end] === SLASH;
  const isHost = (dots > 1 && hasWww) || PLAIN_SUFFIX.test(host) || (hasPath && isIcann(host));
  return isHost ? (hasPath ? endOfUrl(text, end) : end) : 0;
}
