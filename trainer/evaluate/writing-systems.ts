const NAMES =
  "Latin Cyrillic Greek Arabic Hebrew Hangul Thai Lao Khmer Myanmar Tibetan Devanagari Bengali Gurmukhi Gujarati " +
  "Tamil Telugu Kannada Malayalam Sinhala Armenian Georgian Ethiopic Han";

const PATTERNS: [string, RegExp][] = [
  ["Kana", /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ...NAMES.split(" ").map((name): [string, RegExp] => [name, new RegExp(`\\p{sc=${name}}`, "u")]),
  ["Other", /\p{L}/u],
];

/** The script that a word is written in, or undefined for a tag or an emoji. */
function scriptOf(word: string): string | undefined {
  return word.startsWith("<") ? undefined : PATTERNS.find(([, pattern]) => pattern.test(word))?.[0];
}

const TOKENS_READ = 100;

/** The script of most of a post's first words. Kanji in a post with kana are Japanese. */
export function scriptOfPost(tokens: string[]): string {
  const scripts = tokens.slice(0, TOKENS_READ).flatMap((token) => scriptOf(token) ?? []);
  const isJapanese = scripts.includes("Kana");
  const counts = new Map<string, number>();
  for (const script of scripts) {
    const name = isJapanese && (script === "Kana" || script === "Han") ? "Japanese" : script;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "None";
}
