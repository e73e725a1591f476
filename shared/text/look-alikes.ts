import { DIGIT, HAN, KANA, LATIN, LATIN_LIKE } from "../base/character-classes.ts";
import { codeSet, isKatakana, isSmallCapital, textOf } from "../base/characters.ts";
import type { CleanText } from "./clean.ts";
import { TO_CYRILLIC, TO_KATAKANA, TO_LATIN } from "./confusables.ts";
import { dictionaryWords } from "./unspaced.ts";

/** Rewrites in one script each word that mixes Latin with one drawn like it, and returns how many there were. */
export function unmixScripts({ codes, classes, origins, length }: CleanText, typed: Int32Array): number {
  const rewrite = (start: number, end: number, from: number, to: number, table: typeof TO_LATIN): boolean => {
    for (let i = start; i < end; i++) if (classes[i] === from && !table.has(typed[origins[i]])) return false;
    for (let i = start; i < end; i++) {
      if (classes[i] !== from) continue;
      codes[i] = table.get(typed[origins[i]]) as number;
      classes[i] = to;
    }
    return true;
  };
  let mixedWords = 0;
  for (let start = 0, end = 0; start < length; start = end + 1) {
    let latin = 0;
    let other = 0;
    for (end = start; end < length && classes[end] >= DIGIT; end++) {
      if (classes[end] === LATIN) latin++;
      else if (classes[end] === LATIN_LIKE) other++;
    }
    if (latin === 0 || other === 0) continue;
    const rewritten =
      (other > latin && isCyrillic(codes, start, end) && rewrite(start, end, LATIN, LATIN_LIKE, TO_CYRILLIC)) ||
      rewrite(start, end, LATIN_LIKE, LATIN, TO_LATIN);
    if (rewritten) mixedWords++;
  }
  return mixedWords;
}

function isCyrillic(codes: Int32Array, start: number, end: number): boolean {
  return codes.subarray(start, end).some((code) => code >> 8 === 4);
}

const OGONEK_O = "ǫ".charCodeAt(0);

/** Among small capitals, ǫ is a q. Elsewhere it is Navajo or Old Norse. */
export function mendSmallCapitals({ codes, origins, length }: CleanText, typed: Int32Array): void {
  for (let i = codes.indexOf(OGONEK_O); i >= 0 && i < length; i = codes.indexOf(OGONEK_O, i + 1))
    if (isSmallCapital(typed[origins[i] - 1]) || isSmallCapital(typed[origins[i] + 1])) codes[i] = "q".charCodeAt(0);
}

/** No word starts with one of these, so what stands before it is katakana too. */
const NEVER_FIRST = codeSet("ーンァィゥェォャュョッ");
const HARDLY_USED = codeSet("囗卜亻匕厶丿乂");
/** The dictionary takes any short run of katakana for a word. Between two of these, it gives only those that it knows. */
const PADDING = "コミュニケーション";
const MAX_SIDE = 10;
const MIN_WORD = 3;
/** For one post. */
const MAX_LOOK_UPS = 20;

/** Whether the katakana completes a word where the kanji leaves fragments: so in ネット力ジノ, and not in コミュ力アップ. */
function completesWord(codes: Int32Array, at: number, katakana: number): boolean {
  let [start, end] = [at, at + 1];
  while (start > at - MAX_SIDE && isKatakana(codes[start - 1])) start--;
  while (end <= at + MAX_SIDE && isKatakana(codes[end])) end++;
  const [before, after] = [PADDING + textOf(codes, start, at), textOf(codes, at + 1, end) + PADDING];
  const [typed, mended] = [codes[at], katakana].map((code) =>
    dictionaryWords(before + String.fromCharCode(code) + after),
  );
  const word = mended.findLast(({ index }) => index <= before.length)?.segment ?? "";
  return mended.length < typed.length && word.length >= MIN_WORD;
}

/** Rewrites kanji that stand in for katakana, and returns how many there were. A kanji of a longer word stays. */
export function mendKatakana({ codes, classes, length }: CleanText): number {
  let [mended, lookUps] = [0, 0];
  for (let i = 0; i < length; i++) {
    if (classes[i] !== HAN) continue;
    const before = i > 0 && isKatakana(codes[i - 1]);
    const after = i + 1 < length && isKatakana(codes[i + 1]);
    const code = codes[i];
    const katakana = (before || after) && TO_KATAKANA.get(code);
    if (!katakana) continue;
    // One katakana is no word, so in バ力ラ the word goes on.
    const afterLoneKatakana = before && !isKatakana(codes[i - 2]) && classes[i - 2] !== HAN;
    const standsIn =
      HARDLY_USED.has(code) ||
      (after &&
        classes[i - 1] !== HAN &&
        (NEVER_FIRST.has(codes[i + 1]) ||
          afterLoneKatakana ||
          (lookUps++ < MAX_LOOK_UPS && completesWord(codes, i, katakana))));
    if (!standsIn) continue;
    codes[i] = katakana;
    classes[i] = KANA;
    mended++;
  }
  return mended;
}
