import { DIGIT, HAN, KANA, LATIN, UNSPACED } from "../base/character-classes.ts";
import { isKatakana, textOf } from "../base/characters.ts";
import { hashText } from "../base/hash.ts";
import { MAX_WORD } from "../wasm/limits.ts";
import type { Loops } from "../wasm/loops.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { endOfName, findBareUrl, findEmail, findSchemeUrl, startsWithWww } from "./addresses.ts";
import type { CleanText } from "./clean.ts";
import { cutJapanese, MAX_RUN, RUN_PADDING } from "./japanese.ts";
import { mayStartPhone, readPhone } from "./phone-numbers.ts";
import {
  EMAIL_PLACEHOLDER,
  FUSEJI_PLACEHOLDER,
  findMask,
  findNumber,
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
  hashes: Int32Array;
  placeholders: Uint8Array;
  /** For each token, the first that is the same. */
  firsts: Int32Array;
  distinct: number;
  totalLength: number;
  /** Of those that are no placeholder. */
  plainCount: number;
  plainLength: number;
}

const APOSTROPHE = 39;
const PLACEHOLDER_HASHES = Int32Array.from(PLACEHOLDERS, (placeholder) => hashText(placeholder));

export function spell(text: CleanText, tokens: Tokens, index: number): string {
  const start = tokens.starts[index];
  return (
    PLACEHOLDERS[tokens.placeholders[index]] ||
    textOf(text.codes, start, Math.min(tokens.ends[index], start + MAX_WORD))
  );
}

/** Han text is Japanese in a post that has kana, and otherwise Chinese. ../wasm/assembly/tokens.ts finds the plain words. */
export function tokenize(text: CleanText, hasKana: boolean, tagging: boolean, workspace: Workspace): Tokens {
  const { kernel } = workspace;
  const { length } = text;
  const loops = kernel.begin();
  const starts = kernel.room(4 * length);
  const ends = kernel.room(4 * length);
  const hashes = kernel.room(4 * length);
  const placeholders = kernel.room(length);
  loops.startTokens(kernel.put(text.codes), kernel.put(text.classes), length, starts, ends, hashes, placeholders);
  const tokenizer = new Tokenizer(text, hasKana, tagging, loops, workspace);
  for (let i = loops.addPlainWords(0, tagging); i < length; ) i = loops.addPlainWords(tokenizer.read(i), tagging);

  const count = loops.tokenCount();
  const slotCount = 4 << (32 - Math.clz32(count));
  const firsts = kernel.room(4 * count);
  const distinct = loops.findFirsts(hashes, count, kernel.room(4 * slotCount), slotCount - 1, firsts);
  return {
    count,
    starts: workspace.int32sAt(starts, count),
    ends: workspace.int32sAt(ends, count),
    hashes: workspace.int32sAt(hashes, count),
    placeholders: workspace.bytesAt(placeholders, count),
    firsts: workspace.int32sAt(firsts, count),
    distinct,
    totalLength: loops.plainLength() + tokenizer.placeholderLength,
    plainCount: count - tokenizer.placeholderCount,
    plainLength: loops.plainLength(),
  };
}

type TokenList = Pick<Loops, "addWord" | "addPlaceholder">;

/** Each method reads from `start` and returns where to go on. */
export class Tokenizer {
  placeholderCount = 0;
  placeholderLength = 0;
  private readonly text: CleanText;
  private readonly hasKana: boolean;
  private readonly tagging: boolean;
  private readonly list: TokenList;
  private readonly workspace: Workspace;
  /** No address starts before here: without it, `a.a.a.a…` would be searched from every letter. */
  private searchedTo = 0;
  private dictionaryBudget = DICTIONARY_BUDGET;
  /** For cutting a run of unspaced text, if the post has one. */
  private scratch: { wordEnds: Int32Array; padded: Int32Array } | undefined;

  constructor(text: CleanText, hasKana: boolean, tagging: boolean, list: TokenList, workspace: Workspace) {
    this.text = text;
    this.hasKana = hasKana;
    this.tagging = tagging;
    this.list = list;
    this.workspace = workspace;
  }

  /** At a letter or a digit. */
  read(start: number): number {
    return this.text.classes[start] >= DIGIT ? this.readWord(start) : this.readUnspaced(start);
  }

  private addWord(start: number, end: number): number {
    this.list.addWord(start, end);
    return end;
  }

  private add(start: number, end: number, placeholder: number): number {
    this.list.addPlaceholder(start, end, placeholder, PLACEHOLDER_HASHES[placeholder]);
    this.placeholderCount++;
    this.placeholderLength += end - start;
    return end;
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

  private readWord(start: number): number {
    const { text } = this;
    const end = this.endOfWord(start);
    if (!this.tagging) return this.addWord(start, end);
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
    return this.addWord(start, end);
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

  private readUnspaced(start: number): number {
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
    if (end - start === 1) return this.addWord(start, end);
    const { codes } = this.text;
    const { workspace } = this;
    this.scratch ??= { wordEnds: workspace.int32s(MAX_RUN), padded: workspace.int32s(MAX_RUN + RUN_PADDING) };
    const { wordEnds, padded } = this.scratch;
    let count: number;
    if (japanese) count = cutJapanese(codes, start, end, wordEnds, padded);
    else {
      this.dictionaryBudget -= end - start + CALL_COST;
      count =
        this.dictionaryBudget >= 0 ? cutByDictionary(codes, start, end, wordEnds) : cutInPairs(start, end, wordEnds);
    }
    for (let i = 0, from = start; i < count; i++) from = this.addWord(from, wordEnds[i]);
    return end;
  }
}
