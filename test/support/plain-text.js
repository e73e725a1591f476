// The text pipeline's compiled loops, a character at a time.
import * as classes from "../../shared/base/character-classes.ts";
import { classOf, compose, describe, expansionOf, textOf } from "../../shared/base/characters.ts";
import { hashText } from "../../shared/base/hash.ts";
import { ANCHOR, MARKUP, PARAGRAPH, WIDE } from "../../shared/base/text-flags.ts";
import { PLACEHOLDERS } from "../../shared/text/placeholders.ts";
import { Tokenizer } from "../../shared/text/tokenize.ts";

const {
  CAPITAL,
  DIGIT,
  EXPANDS,
  FOLD_SHIFT,
  HAN,
  INVISIBLE,
  KANA,
  LATIN,
  LATIN_LIKE,
  MARK,
  SPACE,
  SPECIAL,
  STYLED,
  SYMBOL,
} = classes;
const TWINS = Object.fromEntries(["〜～", "−－", "‖∥", "―—", "￠¢", "￡£", "￢¬", "‾~"].map((pair) => [...pair]));

export function plainLayOut(pieces) {
  const [codes, flags, tagStarts] = [[], [], []];
  let lineEnd;
  for (const piece of pieces) {
    const isTag = piece.flags & MARKUP;
    const tag = [piece.text.slice(0, 12), piece.link?.url.slice(0, 80) ?? []].flat().join(" ");
    if (isTag) tagStarts.push(codes.length);
    for (const character of (isTag ? `<${tag}>` : piece.text).toWellFormed()) {
      const code = (TWINS[character] ?? character).codePointAt(0);
      const isAfterSpace = (codes.at(-1) ?? 32) === 32;
      if (classOf(code) !== SPACE || (code === 32 && !isAfterSpace)) {
        codes.push(code);
        flags.push(isTag || piece.flags);
      } else if (codes.length > 0) {
        if (!isAfterSpace) flags[codes.push(32) - 1] = 0;
        if (isAfterSpace || /[\r\n]/.test(character)) flags[codes.length - 1] |= WIDE;
        if (code === 10 && lineEnd === codes.length) flags[codes.length - 1] |= PARAGRAPH;
        if (code === 10) lineEnd = codes.length;
      }
    }
  }
  if (codes.at(-1) === 32) for (const list of [codes, flags]) list.pop();
  return { codes, flags, tagStarts };
}

export function plainClean(surface) {
  const [codes, kinds, origins] = [[], [], []];
  const counts = { capitals: 0, digits: 0, anchor: 0, invisible: 0, styled: 0 };
  surface.codes.forEach((typed, origin) => {
    const description = describe(typed);
    const [kind, code] = [classOf(typed), description >> FOLD_SHIFT];
    if (surface.flags[origin] & MARKUP || (code === 32 && (codes.at(-1) ?? 32) === 32)) return;
    if (kind === INVISIBLE) {
      const isSelector = /[\ufe00-\ufe0f\u{e0100}-\u{e01ff}]/u.test(String.fromCodePoint(typed));
      if (!isSelector && [LATIN, DIGIT, LATIN_LIKE, KANA, HAN].includes(kinds.at(-1))) counts.invisible++;
      return;
    }
    if (kind === MARK && codes.length > 0 && compose(codes.at(-1), code)) {
      codes.push(compose(codes.pop(), code));
      return;
    }
    const isDecoration = (code >= 0x300 && code <= 0x36f) || (code >= 0x20d0 && code <= 0x20ff);
    if (description & STYLED || isDecoration) counts.styled++;
    if (isDecoration) return;
    if (description & CAPITAL) counts.capitals++;
    if (kind === DIGIT) counts.digits++;
    if (surface.flags[origin] & ANCHOR && !(description & SPECIAL)) counts.anchor++;
    for (const part of description & EXPANDS ? expansionOf(typed) : [code]) {
      codes.push(part);
      kinds.push(description & SPECIAL ? classOf(part) : kind);
      origins.push(origin);
    }
  });
  if (codes.at(-1) === 32) for (const list of [codes, kinds, origins]) list.pop();
  return { codes, classes: kinds, origins, counts };
}

/** Every word goes through the careful reader. Gives [start, end, placeholder, hash] for each token. */
export function plainTokens(text, hasKana, tagging, workspace) {
  const tokens = [];
  const list = {
    addWord: (start, end) =>
      tokens.push([start, end, 0, hashText(textOf(text.codes, start, Math.min(end, start + 40)))]),
    addPlaceholder: (start, end, placeholder) =>
      tokens.push([start, end, placeholder, hashText(PLACEHOLDERS[placeholder])]),
  };
  const tokenizer = new Tokenizer(text, hasKana, tagging, list, workspace);
  for (let i = 0; i < text.length; ) {
    const kind = text.classes[i];
    if (kind === SYMBOL) list.addWord(i, i + 1);
    i = kind >= KANA && kind !== MARK ? tokenizer.read(i) : i + 1;
  }
  return tokens;
}

/** Where each sentence ends in the surface, and how many tokens come before that. */
export function plainSentences({ surface: { codes, flags }, text, tokens }) {
  const ends = [];
  for (let token = 1; token < tokens.count; token++) {
    const start = ends.at(-1)?.[0] ?? 0;
    const from = text.origins[tokens.ends[token - 1] - 1] + 1;
    const gap = Array.from({ length: text.origins[tokens.starts[token]] - from }, (_, i) => from + i);
    const isStop = (i) => flags[i] & WIDE || /[.!?] $|[。！？]$/.test(textOf(codes, i - 1, i + 1));
    const after =
      gap.find((i) => flags[i] & PARAGRAPH) ?? gap.find((i) => i - start >= 60 && !(flags[i] & MARKUP) && isStop(i));
    if (after !== undefined) ends.push([after + 1, token]);
    else if (from - start > 200) ends.push([from, token]);
  }
  return tokens.count > 0 ? [...ends, [codes.length, tokens.count]] : [];
}
