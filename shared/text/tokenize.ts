import { hashCodes, hashText } from "../base/hash.ts";
import type { Arena } from "../wasm/arena.ts";
import { endOfName, findBareUrl, findEmail, findSchemeUrl, startsWithWww } from "./addresses.ts";
import { DIGIT, HAN, isKatakana, KANA, LATIN, MARK, SYMBOL, textOf, UNSPACED } from "./characters.ts";
import type { CleanText } from "./clean.ts";
import { cutJapanese, MAX_RUN, RUN_PADDING } from "./japanese.ts";
import { mayStartPhone, readPhone } from "./phone-numbers.ts";
import {
  EMAIL_PLACEHOLDER,
  FUSEJI_PLACEHOLDER,
  findMask,
  findNumber,
  NO_PLACEHOLDER,
  NUM_PLACEHOLDER,
  PLACEHOLDERS,
  TEL_PLACEHOLDER,
  URL_PLACEHOLDER,
} from "./placeholders.ts";
import { CALL_COST, cutByDictionary, cutInPairs, DICTIONARY_BUDGET, MAX_UNSPACED_RUN } from "./unspaced.ts";

/** Tokens as spans of the clean text, side by side, so that no string is made for one. */
export interface Tokens {
  count: number;
  starts: Int32Array;
  ends: Int32Array;
  /** Exactly `count` long. */
  hashes: Int32Array;
  placeholders: Uint8Array;
}

/** A longer word is known by its start. */
const MAX_WORD = 40;
const APOSTROPHE = 39;
const PLACEHOLDER_HASHES = Int32Array.from(PLACEHOLDERS, (placeholder) => hashText(placeholder));

export function spell(text: CleanText, tokens: Tokens, index: number): string {
  const start = tokens.starts[index];
  return (
    PLACEHOLDERS[tokens.placeholders[index]] ||
    textOf(text.codes, start, Math.min(tokens.ends[index], start + MAX_WORD))
  );
}

/** Han text is Japanese in a post that has kana, and otherwise Chinese. */
export function tokenize(text: CleanText, hasKana: boolean, tagging: boolean, arena: Arena): Tokens {
  const tokenizer = new Tokenizer(text, hasKana, tagging, arena);
  const { classes, length } = text;
  for (let i = 0; i < length; ) {
    const kind = classes[i];
    if (kind >= DIGIT && kind !== MARK) i = tokenizer.readWord(i);
    else if (kind >= KANA && kind <= UNSPACED) i = tokenizer.readUnspaced(i);
    else if (kind === SYMBOL) i = tokenizer.add(i, i + 1, NO_PLACEHOLDER);
    else i++;
  }
  const { tokens } = tokenizer;
  tokens.hashes = tokens.hashes.subarray(0, tokens.count);
  return tokens;
}

/** Each method reads from `start` and returns where to go on. */
class Tokenizer {
  readonly tokens: Tokens;
  private readonly text: CleanText;
  private readonly hasKana: boolean;
  private readonly tagging: boolean;
  /** No address starts before here: without it, `a.a.a.a…` would be searched from every letter. */
  private searchedTo = 0;
  private dictionaryBudget = DICTIONARY_BUDGET;

  private readonly arena: Arena;
  /** For cutting a run of unspaced text, if the post has one. */
  private scratch: { wordEnds: Int32Array; padded: Int32Array } | undefined;

  constructor(text: CleanText, hasKana: boolean, tagging: boolean, arena: Arena) {
    this.arena = arena;
    this.text = text;
    this.hasKana = hasKana;
    this.tagging = tagging;
    // Room for ordinary prose; `add` makes more.
    const size = 16 + (hasKana ? text.length : text.length >> 2);
    this.tokens = {
      count: 0,
      starts: arena.int32s(size),
      ends: arena.int32s(size),
      hashes: arena.int32s(size),
      placeholders: arena.bytes(size),
    };
  }

  add(start: number, end: number, placeholder: number): number {
    const { tokens } = this;
    const index = tokens.count++;
    if (index === tokens.placeholders.length) this.grow();
    tokens.starts[index] = start;
    tokens.ends[index] = end;
    tokens.placeholders[index] = placeholder;
    tokens.hashes[index] = placeholder
      ? PLACEHOLDER_HASHES[placeholder]
      : hashCodes(this.text.codes, start, Math.min(end, start + MAX_WORD));
    return end;
  }

  private grow(): void {
    const { tokens, arena } = this;
    const size = this.text.length;
    for (const key of ["starts", "ends", "hashes"] as const) {
      const old = tokens[key];
      tokens[key] = arena.int32s(size);
      tokens[key].set(old);
    }
    const { placeholders } = tokens;
    tokens.placeholders = arena.bytes(size);
    tokens.placeholders.set(placeholders);
  }

  private endOfWord(start: number): number {
    const { codes, classes, length } = this.text;
    let end = start + 1;
    for (;;) {
      while (end < length && classes[end] >= DIGIT) end++;
      if (end + 1 >= length || codes[end] !== APOSTROPHE || classes[end + 1] !== LATIN || classes[end - 1] !== LATIN)
        return end;
      end++;
    }
  }

  readWord(start: number): number {
    const { text } = this;
    const end = this.endOfWord(start);
    if (!this.tagging) return this.add(start, end, NO_PLACEHOLDER);
    if (end < text.length && text.codes[end] !== 32) {
      const tagged = this.readAddress(start, end) || this.readMaskedWord(start, end);
      if (tagged) return tagged;
    }
    const phone = mayStartPhone(text, start, end) ? readPhone(text, start) : 0;
    if (phone) return this.add(start, phone, TEL_PLACEHOLDER);
    if (text.classes[start] === DIGIT) {
      const number = findNumber(text, start, end);
      if (number) return this.add(start, number, NUM_PLACEHOLDER);
    }
    return this.add(start, end, NO_PLACEHOLDER);
  }

  private readAddress(start: number, wordEnd: number): number {
    const { text } = this;
    const url = findSchemeUrl(text, start, wordEnd);
    if (url) return this.add(start, url, URL_PLACEHOLDER);
    if (start < this.searchedTo) return 0;
    const nameEnd = endOfName(text, start);
    const email = findEmail(text, nameEnd);
    if (email) return this.add(start, email, EMAIL_PLACEHOLDER);
    const bare = nameEnd > wordEnd + 2 || startsWithWww(text, start) ? findBareUrl(text, start) : 0;
    if (bare) return this.add(start, bare, URL_PLACEHOLDER);
    // In "here...www.shop.example" the address starts after the dots.
    this.searchedTo = start;
    while (
      this.searchedTo < nameEnd &&
      (text.classes[this.searchedTo] >= DIGIT || text.classes[this.searchedTo + 1] >= DIGIT)
    ) {
      this.searchedTo++;
    }
    return 0;
  }

  private readMaskedWord(start: number, wordEnd: number): number {
    let end = wordEnd;
    for (let rest = findMask(this.text, end); rest; rest = findMask(this.text, end)) end = this.endOfWord(rest);
    return end > wordEnd ? this.add(start, end, FUSEJI_PLACEHOLDER) : 0;
  }

  readUnspaced(start: number): number {
    const { codes, classes, length } = this.text;
    const isCjk = classes[start] !== UNSPACED;
    const japanese = isCjk && this.hasKana;
    const limit = Math.min(length, start + (japanese ? MAX_RUN : MAX_UNSPACED_RUN));
    let end = start + 1;
    while (end < limit && (isCjk ? classes[end] === KANA || classes[end] === HAN : classes[end] === UNSPACED)) end++;

    const rest = this.tagging && isCjk ? findMask(this.text, end) : 0;
    if (!rest) return this.cut(start, end, japanese);
    // A masked word takes in the katakana on either side, or else one character.
    let first = end - 1;
    while (first > start && isKatakana(codes[first]) && isKatakana(codes[first - 1])) first--;
    let last = rest + 1;
    while (last < length && isKatakana(codes[last - 1]) && isKatakana(codes[last])) last++;
    if (first > start) this.cut(start, first, japanese);
    return this.add(first, last, FUSEJI_PLACEHOLDER);
  }

  private cut(start: number, end: number, japanese: boolean): number {
    if (end - start === 1) return this.add(start, end, NO_PLACEHOLDER);
    const { codes } = this.text;
    this.scratch ??= { wordEnds: this.arena.int32s(MAX_RUN), padded: this.arena.int32s(MAX_RUN + RUN_PADDING) };
    const { wordEnds, padded } = this.scratch;
    let count: number;
    if (japanese) count = cutJapanese(codes, start, end, wordEnds, padded);
    else {
      this.dictionaryBudget -= end - start + CALL_COST;
      count =
        this.dictionaryBudget >= 0 ? cutByDictionary(codes, start, end, wordEnds) : cutInPairs(start, end, wordEnds);
    }
    for (let i = 0, from = start; i < count; i++) from = this.add(from, wordEnds[i], NO_PLACEHOLDER);
    return end;
  }
}
