// Finds the spans that count as one token each, after Masuda and Fukumoto. Each finder is given the
// offset where a token starts, and returns where its span ends, or 0.
import { parse } from "tldts";
import { DIGIT, HAN, KANA, LATIN, textOf } from "./characters.ts";
import type { CleanText } from "./clean.ts";

export const PLACEHOLDERS = ["", "<URL>", "<TEL>", "<FUSEJI>", "<NUM>", "<EMAIL>"] as const;
export const NO_PLACEHOLDER = 0;
export const URL_PLACEHOLDER = 1;
export const TEL_PLACEHOLDER = 2;
export const FUSEJI_PLACEHOLDER = 3;
export const NUM_PLACEHOLDER = 4;
export const EMAIL_PLACEHOLDER = 5;

function asciiSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const HOST = asciiSet(/[a-z0-9.-]/);
const MAILBOX = asciiSet(/[a-z0-9._+-]/);
const AUTHORITY = asciiSet(/[a-z0-9._:@%-]/);
const URL_BODY = asciiSet(/[!#-;=?-Z^_a-z~]/);
const URL_TRAILER = asciiSet(/[.,;:!?'*(_]/);
const PHONE_SEPARATOR = asciiSet(/[ .()-]/);
const [OPEN, CLOSE, STAR, PLUS, COMMA, DOT, SLASH, ZERO, COLON, AT, QUERY, FRAGMENT] = Array.from("()*+,./0:@?#", (c) =>
  c.charCodeAt(0),
);

/** Endings that make a bare name a host: neither a file extension nor a word that follows a full stop. */
const PLAIN_SUFFIX = /\.(?:com|net|org|info|biz|xyz|edu|gov|jp|ru|cn|uk|tk|tv|br|kr|tw|de|fr|nl)$/;
const SCHEME = /^(?:h?ttps?|ftp)$/;
const MAX_ADDRESS = 2000;

function skip({ codes, length }: CleanText, start: number, set: Uint8Array, limit: number): number {
  const stop = Math.min(length, start + limit);
  let end = start;
  while (end < stop && codes[end] < 128 && set[codes[end]]) end++;
  return end;
}

function endOfHost(text: CleanText, start: number): number {
  let end = skip(text, start, HOST, 253);
  while (end > start && text.classes[end - 1] < DIGIT) end--;
  return end;
}

/** A URL stops at Japanese text, which puts no space after one. */
function endOfUrl(text: CleanText, from: number): number {
  const { codes, classes } = text;
  let end = skip(text, from, AUTHORITY, MAX_ADDRESS);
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

/** A name such as 日本語.jp or пример.рф: one label in another script, with the dot after it. */
function endOfInternationalHost({ codes, classes, length }: CleanText, start: number): number {
  let end = start;
  while (end < length && end < start + 63 && classes[end] >= KANA) end++;
  if (codes[end] !== DOT) return start;
  for (end++; end < length && classes[end] >= DIGIT; ) end++;
  return end;
}

/** `wordEnd` is where the plain word at `start` ends. */
export function findSchemeUrl(text: CleanText, start: number, wordEnd: number): number {
  const { codes } = text;
  if (codes[wordEnd] !== COLON || codes[wordEnd + 1] !== SLASH || codes[wordEnd + 2] !== SLASH) return 0;
  if (wordEnd - start > 5 || !SCHEME.test(textOf(codes, start, wordEnd))) return 0;
  const from = codes[wordEnd + 3] > 127 ? endOfInternationalHost(text, wordEnd + 3) : wordEnd + 3;
  return Math.min(endOfUrl(text, from), text.length);
}

/** Where the characters that a mailbox or a bare host may hold run out. */
export function endOfName(text: CleanText, start: number): number {
  return skip(text, start, MAILBOX, 253);
}

export function findEmail(text: CleanText, nameEnd: number): number {
  if (nameEnd >= text.length || text.codes[nameEnd] !== AT) return 0;
  const end = endOfHost(text, nameEnd + 1);
  for (let i = nameEnd + 2; i < end; i++) if (text.codes[i] === DOT && text.classes[end - 1] === LATIN) return end;
  return 0;
}

/** `www.shop.example`, `shop.com` and `bit.ly/x`, but not `main.rs` or `hmm...maybe`. */
export function findBareUrl(text: CleanText, start: number): number {
  const { codes, classes } = text;
  const end = endOfHost(text, start);
  let dots = 0;
  for (let i = start; i < end; i++) {
    if (codes[i] === DOT && classes[i + 1] < DIGIT) return 0;
    if (codes[i] === DOT) dots++;
  }
  if (dots === 0 || end - start < 4 || classes[end - 1] !== LATIN || classes[end - 2] !== LATIN) return 0;
  const host = textOf(codes, start, end);
  const hasPath = end < text.length && codes[end] === SLASH;
  const isHost =
    (dots > 1 && host.startsWith("www.")) ||
    PLAIN_SUFFIX.test(host) ||
    (hasPath && parse(host, { extractHostname: false }).isIcann);
  return isHost ? (hasPath ? endOfUrl(text, end) : end) : 0;
}

/** Ten or eleven digits, or up to fifteen after a plus, in groups that do not read as a date or a list. */
export function findPhone({ codes, classes, length }: CleanText, start: number): number {
  const international = start > 0 && codes[start - 1] === PLUS;
  const most = international ? 15 : 11;
  let shape = 0;
  let digits = 0;
  let found = 0;
  for (let i = start, groups = 1; groups <= 5; groups++) {
    const groupStart = i;
    while (i < length && classes[i] === DIGIT && digits <= most) {
      i++;
      digits++;
    }
    const size = i - groupStart;
    if (size === 0 || digits > most || (size === 1 && (groups > 2 || codes[start] === ZERO))) break;
    shape = shape * 16 + size;
    const dialled = international || codes[start] === ZERO || groups === 1 || shape === 0x334 || shape === 0x1334;
    if (!international && (shape === 0x224 || shape === 0x422)) break;
    if (digits >= 10 && dialled && (i === length || classes[i] !== LATIN)) found = i;
    const separatorStart = i;
    while (i < length && i < separatorStart + 3 && isPhoneSeparator(codes[i])) i++;
  }
  return found;
}

function isPhoneSeparator(code: number): boolean {
  // Japanese numbers are also typed with the long-vowel mark, dashes and the minus sign.
  return code < 128
    ? PHONE_SEPARATOR[code] === 1
    : code === 0x30fc || code === 0x2212 || (code >= 0x2010 && code <= 0x2015);
}

/** Digits with their commas and decimal points. Digits that begin a word, as in `4d`, are left to it. */
export function findNumber({ codes, classes, length }: CleanText, start: number, wordEnd: number): number {
  let end = start;
  while (end < length && classes[end] === DIGIT) {
    end++;
    if ((codes[end] === COMMA || codes[end] === DOT) && end + 1 < length && classes[end + 1] === DIGIT) end++;
  }
  return end >= wordEnd ? end : 0;
}

const CIRCLES = new Set(Array.from("○●◯〇◎⚪⚫", (c) => c.charCodeAt(0)));
/** After one of these a circle is a word of its own, or the zero of 二〇二四. */
const BEFORE_PLAIN_CIRCLE = new Set(Array.from("はがをにのもと一二三四五六七八九", (c) => c.charCodeAt(0)));
const SHAPES = new Set(Array.from("△▲□■◇◆×*", (c) => c.charCodeAt(0)));

export function isKatakana(code: number): boolean {
  return code >= 0x30a1 && code <= 0x30fc && code !== 0x30fb;
}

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
