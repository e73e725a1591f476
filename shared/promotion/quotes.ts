/** A warning is a comment. The bound also keeps the search for quotations quick. */
const MAX_LENGTH = 5000;
/** In letters, beside the quotation. */
const MIN_OWN_TEXT = 8;

const BLOCKS = String.raw`^ {0,3}(?:>|&gt;|＞).*$|<blockquote\b[\s\S]*?</blockquote>|\[quote\b[\s\S]*?\[/quote\]`;
/** A sentence between quotation marks. Those of an attribute do not follow a space. */
const SENTENCES = String.raw`(?<!\S)"[^"<>]{20,}"|“[^“”]{20,}”|«[^«»]{20,}»|「[^「」]{10,}」`;
const QUOTATION = new RegExp(`${BLOCKS}|${SENTENCES}`, "gim");

/** Whether each of these names stands in a quotation and nowhere else, in a post that also says something of its own. */
export function quotesOnly(content: string, names: string[]): boolean {
  if (names.length === 0 || content.length > MAX_LENGTH) return false;
  const quoted = content.match(QUOTATION)?.join("\n");
  if (!quoted) return false;
  const [inside, wanted] = [lettersAndDigits(quoted), names.map(lettersAndDigits)];
  if (!wanted.every((name) => inside.includes(name))) return false;
  const outside = lettersAndDigits(content.replace(QUOTATION, ""));
  return outside.length >= MIN_OWN_TEXT && !wanted.some((name) => outside.includes(name));
}

/** So that a number is found however it is spaced. */
export const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
