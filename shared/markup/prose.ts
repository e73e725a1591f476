// Tells sentences from the program text around them, in scripts, styles, comments and attributes.

/** Programs are full of these, and sentences have few. */
const FRAGMENT = /[^{}[\]<>="\\`]{8,}/g;
const STATEMENT = /[^{}[\]<>="\\`;]{8,}/g;
const HAS_STATEMENTS = /\{|\);|(?:style|allow)\s?=/i;
const PROGRAM_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?<![:\w"'])\/\/.*/g;
const MIN_PROGRAM_MARKS = 4;
const ITEM = /\S+/g;
/** Neither camelCase, nor joined by dots, hyphens or underscores. */
const PLAIN_WORD = /^[('“‘*]?(?:\p{L}[\p{Ll}\p{Lo}\p{M}'’]*|\p{Lu}+)[.,!?:)'”’*]*$/u;
const UNSPACED_LETTERS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const CONTACT = /^(?:https?:\/\/|www\.)|\d{5}/i;
const CODE_MARK = /\w\(|&&|\w_\w|\w:\w|[a-z][A-Z]|\w\.\w|^[-+*/.#$@]/;
/** Nearly all markup fails this: three items in a row, or text that may have no spaces. */
const MAY_BE_PROSE = /\s[^\s{}[\]<>="\\`]+\s+[^\s{}[\]<>="\\`]|[\u0e00-\uffff]/;
const MAY_BE_UNSPACED = /[\u0e00-\uffff]/;
const LETTERS_PER_WORD = 2;
const MAX_ITEM_LENGTH = 200;
const MIN_WORDS = 4;
/** A text with this share of sentences is taken whole. */
const MOSTLY = 0.8;

function isProse(fragment: string): boolean {
  const mayBeUnspaced = MAY_BE_UNSPACED.test(fragment);
  let words = 0;
  let marks = 0;
  for (const whole of fragment.match(ITEM) ?? []) {
    const item = whole.slice(0, MAX_ITEM_LENGTH);
    const unspaced = (mayBeUnspaced && item.match(UNSPACED_LETTERS)?.length) || 0;
    if (unspaced > 0) words += unspaced / LETTERS_PER_WORD;
    else if (PLAIN_WORD.test(item)) words++;
    // Two words and a way to reach the writer are a pitch.
    else if (CONTACT.test(item)) words += words > 0 ? 2 : 0;
    else if (CODE_MARK.test(item)) marks++;
  }
  return words >= MIN_WORDS && words > marks;
}

/** Whether it gives an address or a number to answer to. */
export function hasContact(prose: string): boolean {
  return /https?:\/\/|www\.|\d[\d -]{6}\d/i.test(prose);
}

/** A real program's comments are its author's notes. */
export function withoutProgramComments(text: string): string {
  const code = text.replace(PROGRAM_COMMENT, "\n");
  return (code.match(/[{};=]/g)?.length ?? 0) >= MIN_PROGRAM_MARKS ? code : text;
}

/** The stretches of `text` that read as sentences. */
export function proseIn(text: string): string {
  if (!MAY_BE_PROSE.test(text)) return "";
  let prose = "";
  for (const fragment of text.match(HAS_STATEMENTS.test(text) ? STATEMENT : FRAGMENT) ?? [])
    if (/ \S+ |[^ -~]/.test(fragment) && isProse(fragment)) prose += `${fragment} `;
  return prose.length > MOSTLY * text.length ? text : prose;
}
