// The bits of what `describe` says of a character. AssemblyScript reads this file too.

export const SPACE = 1;
export const PUNCTUATION = 2;
/** Emoji and currency signs: each is a token. */
export const SYMBOL = 3;
export const INVISIBLE = 4;
export const KANA = 5;
export const HAN = 6;
/** Thai, Lao, Khmer, Burmese and Tibetan. */
export const UNSPACED = 7;
// The classes from DIGIT up make spaced words.
export const DIGIT = 8;
export const LATIN = 9;
/** Greek, Cyrillic and the other scripts that have letters drawn like Latin ones. */
export const LATIN_LIKE = 10;
export const OTHER_LETTER = 11;
export const MARK = 12;
/** Of any script but Latin. */
export const OTHER_DIGIT = 13;

export const CLASS_MASK = 15;
export const CAPITAL = 16;
/** A decorative stand-in for a Latin letter or a digit. Full-width forms are ordinary in Japanese. */
export const STYLED = 32;
/** Folds to several characters: see `expansionOf`. */
export const EXPANDS = 64;
/** Cannot simply be replaced by its folded code point. */
export const SPECIAL = 128;
/** The folded code point sits above the flags. */
export const FOLD_SHIFT = 8;

/** No character may multiply the text's length by more than this: U+FDFA would give 18. */
export const MAX_EXPANSION = 4;
/** Descriptions below this code point are kept in a table. */
export const TABLED_CODES = 0x20000;
