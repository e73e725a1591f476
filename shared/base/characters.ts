// What each code point is and what it folds to, worked out on first sight and then read from a table.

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
  MAX_EXPANSION,
  OTHER_DIGIT,
  OTHER_LETTER,
  PUNCTUATION,
  SPACE,
  SPECIAL,
  STYLED,
  SYMBOL,
  TABLED_CODES,
  UNSPACED,
} from "./character-classes.ts";

const CLASS_PATTERNS: [number, RegExp][] = [
  [SPACE, /[\p{White_Space}\p{Cc}\u2800]/u],
  [INVISIBLE, /[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}]/u],
  [DIGIT, /[0-9]/],
  [KANA, /[\p{sc=Hiragana}\p{sc=Katakana}ー]/u],
  [HAN, /(?!〇)[\p{sc=Han}〆]/u],
  [UNSPACED, /(?=[\p{L}\p{M}])[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u],
  [MARK, /[\p{M}\u1161-\u11ff]/u],
  // Fixed blocks, since Extended_Pictographic differs between the Unicode versions of Node and workerd.
  [SYMBOL, /[\u2600-\u27bf\u2b00-\u2b55\u{1f300}-\u{1faff}\p{Sc}]/u],
  [PUNCTUATION, /[^\p{L}\p{Nd}]/u],
  [OTHER_DIGIT, /\p{Nd}/u],
  [LATIN_LIKE, /[\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Coptic}\p{sc=Lisu}ɑɡ]/u],
  [LATIN, /\p{sc=Latin}/u],
];

// NFKC leaves these alphabets alone. The x has no small capital.
const SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
const NEGATIVE_ALPHABETS = [0x1f150, 0x1f170];

const table = new Int32Array(TABLED_CODES);
const expansions = new Map<number, number[]>();
for (let code = 0x4e00; code <= 0x9fff; code++) table[code] = (code << FOLD_SHIFT) | HAN;
for (let code = 0xac00; code <= 0xd7a3; code++) table[code] = (code << FOLD_SHIFT) | OTHER_LETTER;

/** The folded code point, with its class and the flags above. */
export function describe(code: number): number {
  if (code < TABLED_CODES) return table[code] || learn(code);
  return (code << FOLD_SHIFT) | (code < 0x40000 ? HAN : code >> 12 === 0xe0 ? INVISIBLE | SPECIAL : PUNCTUATION);
}

export function classOf(code: number): number {
  return describe(code) & CLASS_MASK;
}

export function expansionOf(code: number): number[] {
  return expansions.get(code) as number[];
}

function learn(code: number): number {
  const typed = String.fromCodePoint(code);
  const compatible = plainLetter(code, typed) ?? typed.normalize("NFKC");
  // A spacing accent such as ´ would become a space and a mark.
  const plain = [...compatible].length > MAX_EXPANSION || /^ ./.test(compatible) ? typed : compatible;
  const lower = typed === "İ" ? "i" : typed === "’" ? "'" : plain.toLowerCase();
  const folded = Array.from(lower, (character) => character.codePointAt(0) as number);
  const first = String.fromCodePoint(folded[0]);
  const kind = folded.length > 1 ? PUNCTUATION : CLASS_PATTERNS.find(([, pattern]) => pattern.test(first))?.[0];
  const styled = code > 0xff && code >> 8 !== 0xff && plain !== typed && /^[a-z0-9]$/.test(lower);
  if (folded.length > 1) expansions.set(code, folded);
  table[code] =
    (folded[0] << FOLD_SHIFT) |
    (kind ?? OTHER_LETTER) |
    (/\p{Lu}/u.test(plain) ? CAPITAL : 0) |
    (styled ? STYLED : 0) |
    (folded.length > 1 ? EXPANDS : 0) |
    (styled || folded.length > 1 || kind === INVISIBLE || kind === MARK ? SPECIAL : 0);
  return table[code];
}

function plainLetter(code: number, typed: string): string | undefined {
  const base = NEGATIVE_ALPHABETS.find((start) => code >= start && code < start + 26);
  if (base) return String.fromCharCode(65 + code - base);
  const index = SMALL_CAPITALS.indexOf(typed);
  return index < 0 ? undefined : String.fromCharCode(97 + index);
}

const compositions = new Map<number, number>();
const MAX_COMPOSITIONS = 10_000;

/** The single character that NFC makes of a letter and a mark, or 0. */
export function compose(letter: number, mark: number): number {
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

export function codeSet(characters: string): ReadonlySet<number> {
  return new Set(Array.from(characters, (character) => character.charCodeAt(0)));
}

export function isSmallCapital(code: number): boolean {
  return code > 127 && code < 0x10000 && SMALL_CAPITALS.includes(String.fromCharCode(code));
}

export function isKatakana(code: number): boolean {
  return code >= 0x30a1 && code <= 0x30fc && code !== 0x30fb;
}

const MAX_ARGUMENTS = 4096;

export function textOf(codes: Int32Array | Uint8Array, start: number, end: number): string {
  let text = "";
  // All at once gives a flat string, where adding one at a time would leave a chain to be joined at its first use.
  for (let at = start; at < end; at += MAX_ARGUMENTS) {
    const some = codes.subarray(at, Math.min(end, at + MAX_ARGUMENTS));
    let bits = 0;
    for (let i = 0; i < some.length; i++) bits |= some[i];
    text += Reflect.apply(bits > 0xffff ? String.fromCodePoint : String.fromCharCode, undefined, some);
  }
  return text;
}
