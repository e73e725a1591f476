const NAMES =
  "Latin Cyrillic Greek Arabic Hebrew Hangul Thai Lao Khmer Myanmar Tibetan Devanagari Bengali Gurmukhi Gujarati " +
  "Tamil Telugu Kannada Malayalam Sinhala Armenian Georgian Ethiopic Han";

const PATTERNS: [string, RegExp][] = [
  ["Kana", /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ...NAMES.split(" ").map((name): [string, RegExp] => [name, new RegExp(`\\p{sc=${name}}`, "u")]),
  ["Other", /\p{L}/u],
];

/** The script that a word is written in, or undefined for a tag or an emoji. */
export function scriptOf(word: string): string | undefined {
  return word.startsWith("<") ? undefined : PATTERNS.find(([, pattern]) => pattern.test(word))?.[0];
}
