import { CAPITAL, DIGIT, HAN, KANA, LATIN, LATIN_LIKE } from "../base/character-classes.ts";
import { codeSet, describe } from "../base/characters.ts";
import { WIDE } from "../base/text-flags.ts";
import type { CleanText } from "./clean.ts";
import type { Surface } from "./layout.ts";

const SEPARATORS = codeSet(" .-_*·・");
/** Russian has many words of one letter. */
const MIN_LETTERS: Record<number, number> = { [LATIN]: 4, [LATIN_LIKE]: 6, [KANA]: 3, [HAN]: 3 };

const isJapanese = (kind: number): boolean => kind === KANA || kind === HAN;
const isLetter = (kind: number): boolean => kind === LATIN || kind === LATIN_LIKE || isJapanese(kind);
const isWordPart = (kind: number): boolean => kind >= DIGIT || isJapanese(kind);

/** Closes up "C A S I N O" and "カ・ジ・ノ" in place, and returns how many words it mended. */
export function joinSpacedLetters(text: CleanText, surface: Surface): number {
  const { codes, classes, origins, length } = text;
  const standsAlone = (i: number): boolean =>
    i < length && (i + 1 === length || !isWordPart(classes[i + 1])) && isLetter(classes[i]);
  const isCapital = (i: number): boolean => (describe(surface.codes[origins[i]]) & CAPITAL) !== 0;

  /** The offset of the last letter of the spaced word that starts at `first`. */
  const lastLetter = (first: number): number => {
    const separator = codes[first + 1];
    // The article in "a C A S I N O" is a word of its own.
    if (!standsAlone(first + 2) || !SEPARATORS.has(separator) || (!isCapital(first) && isCapital(first + 2)))
      return first;
    let last = first;
    while (standsAlone(last + 2) && codes[last + 1] === separator && !(surface.flags[origins[last + 1]] & WIDE))
      last += 2;
    return last;
  };

  let joined = 0;
  let kept = 0;
  let copied = 0;
  const keep = (start: number, end: number): void => {
    if (kept !== start) for (const array of [codes, classes, origins]) array.copyWithin(kept, start, end);
    kept += end - start;
  };
  for (let i = 0; i + 4 < length; i++) {
    if (!isWordPart(classes[i])) continue;
    if (standsAlone(i)) {
      const last = lastLetter(i);
      if ((last - i) / 2 + 1 >= MIN_LETTERS[classes[i]]) {
        keep(copied, i);
        for (; i <= last; i += 2, kept++) {
          codes[kept] = codes[i];
          classes[kept] = classes[i];
          origins[kept] = origins[i];
        }
        i = last;
        copied = last + 1;
        joined++;
      }
    }
    while (i + 1 < length && isWordPart(classes[i + 1])) i++;
  }
  keep(copied, length);
  text.length = kept;
  return joined;
}
