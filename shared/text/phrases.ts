// Finds any of many phrases in a post, through the disguises that cleaning undoes.
import { DIGIT, SPACE } from "../base/character-classes.ts";
import { classOf, textOf } from "../base/characters.ts";
import type { Kernel } from "../wasm/kernel.ts";
import { ENDING_SLOT_BITS } from "../wasm/limits.ts";
import type { CleanText } from "./clean.ts";
import type { PostView } from "./post-view.ts";

/** Japanese needs no spaces, so those beside it mean nothing. */
const SPACE_BESIDE_UNSPACED =
  / (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]) /gu;

/** The form in which both a phrase and a post are compared. */
export function phraseForm({ text }: Pick<PostView, "text">, start = 0, end: number = text.length): string {
  return textOf(text.codes, Math.max(0, start), Math.min(text.length, end))
    .replace(/\s+/g, " ")
    .replace(SPACE_BESIDE_UNSPACED, "")
    .trim();
}

const isInWord = (text: string, at: number): boolean =>
  at >= 0 && at < text.length && classOf(text.charCodeAt(at)) >= DIGIT;
/** "cialis" is not in "specialist". */
const isEdge = (text: string, at: number): boolean => !(isInWord(text, at - 1) && isInWord(text, at));

/** Within [start, end). */
export function hasPhrase(text: string, phrase: string, start = 0, end: number = text.length): boolean {
  for (let at = text.indexOf(phrase, start); at >= 0 && at + phrase.length <= end; at = text.indexOf(phrase, at + 1))
    if (isEdge(text, at) && isEdge(text, at + phrase.length)) return true;
  return false;
}

const slotOf = (window: number): number => Math.imul(window, 0x9e3779b1) >>> (32 - ENDING_SLOT_BITS);

/** Phrases that may end just before this offset in a text. */
interface PossibleEnding {
  phrases: string[];
  end: number;
}

/** Phrases by their last few characters, spaces aside. Those are shifted through 32 bits, so older ones drop out. */
class Endings {
  private readonly shift: number;
  /** A bit for each slot, so that all of it stays in the processor's nearest cache. */
  private readonly taken = new Int32Array(2 ** ENDING_SLOT_BITS / 32);
  private readonly phrases = new Map<number, string[]>();

  constructor(length: number) {
    this.shift = 32 / length;
  }

  add(phrase: string, codes: number[]): void {
    const window = codes.reduce((bits, code) => (bits << this.shift) ^ code, 0);
    this.taken[slotOf(window) >> 5] |= 1 << slotOf(window);
    this.phrases.get(window)?.push(phrase) ?? this.phrases.set(window, [phrase]);
  }

  /** Adds those whose endings the text has, by ../wasm/assembly/phrases.ts. */
  collect({ codes, length }: CleanText, candidates: PossibleEnding[], kernel: Kernel): void {
    const loops = kernel.begin();
    const found = kernel.room(8 * length);
    const count = loops.findEndings(kernel.put(codes), length, this.shift, kernel.put(this.taken), found);
    for (let i = 0; i < count; i++) {
      const phrases = this.phrases.get(kernel.intAt(found, 2 * i));
      if (phrases) candidates.push({ phrases, end: kernel.intAt(found, 2 * i + 1) });
    }
  }
}

const ENDING_LENGTHS = [8, 4, 2];
/** With more than this, it costs less to read the whole text once. */
const MAX_CANDIDATES = 16;
/** Read on each side of a phrase, to tell whether a word goes on there. */
const MARGIN = 4;

/** Whether the phrase ends here. The text may have a space beside each of its characters. */
function endsAt(view: PostView, end: number, phrase: string): boolean {
  const start = end - 2 * phrase.length - MARGIN;
  const form = phraseForm(view, start, end + MARGIN);
  // A match at either cut may be part of a longer word.
  return hasPhrase(form, phrase, start > 0 ? 1 : 0, end + MARGIN < view.text.length ? form.length - 1 : form.length);
}

/** Only the text around a phrase's ending is made into a string. */
export class PhraseFinder {
  private readonly byLength = new Map<number, Endings>();

  /** It has two characters or more, and is in its `phraseForm`. */
  add(phrase: string): void {
    const codes = Array.from(phrase, (one) => one.codePointAt(0) as number).filter((code) => classOf(code) !== SPACE);
    const length = ENDING_LENGTHS.find((one) => one <= codes.length) as number;
    const endings = this.byLength.get(length) ?? new Endings(length);
    this.byLength.set(length, endings);
    endings.add(phrase, codes);
  }

  in(view: PostView, kernel: Kernel): string[] {
    const candidates: PossibleEnding[] = [];
    for (const endings of this.byLength.values()) endings.collect(view.text, candidates, kernel);
    if (candidates.length <= MAX_CANDIDATES)
      return [...new Set(candidates.flatMap(({ phrases, end }) => phrases.filter((one) => endsAt(view, end, one))))];
    const form = phraseForm(view);
    return [...new Set(candidates.map(({ phrases }) => phrases))].flat().filter((phrase) => hasPhrase(form, phrase));
  }

  get isEmpty(): boolean {
    return this.byLength.size === 0;
  }
}
