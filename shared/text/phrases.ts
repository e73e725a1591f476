// Finds any of many phrases in a post, through the disguises that cleaning undoes.
import { DIGIT, KANA } from "../base/character-classes.ts";
import { classOf, textOf } from "../base/characters.ts";
import type { Kernel } from "../wasm/kernel.ts";
import { ENDING_SLOT_BITS } from "../wasm/limits.ts";
import type { CleanText } from "./clean.ts";
import type { PostView } from "./post-view.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
/** Japanese and Chinese need no spaces, so those beside them mean nothing. Nor do marks between their letters, short of a sentence's end. */
const GAP = new RegExp(
  String.raw`(?<=[${UNSPACED}])(?:[^\p{L}\p{N}\p{M}${UNSPACED}。!?]+(?=[${UNSPACED}])| )| (?=[${UNSPACED}])`,
  "gu",
);

/** The form in which both a phrase and a post are compared, of text that is clean. */
export const withoutGaps = (text: string): string => text.replace(/\s+/g, " ").replace(GAP, "").trim();

export const phraseForm = ({ text }: Pick<PostView, "text">): string => withoutGaps(textOf(text.codes, 0, text.length));

const isInWord = (text: string, at: number): boolean =>
  at >= 0 && at < text.length && classOf(text.charCodeAt(at)) >= DIGIT;
/** "cialis" is not in "specialist". */
const isEdge = (text: string, at: number): boolean => !(isInWord(text, at - 1) && isInWord(text, at));

export function hasPhrase(text: string, phrase: string): boolean {
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1))
    if (isEdge(text, at) && isEdge(text, at + phrase.length)) return true;
  return false;
}

const slotOf = (window: number): number => Math.imul(window, 0x9e3779b1) >>> (32 - ENDING_SLOT_BITS);

/** Phrases by their last few letters and digits. Those are shifted through 32 bits, so older ones drop out. */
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
  collect({ codes, classes, length }: CleanText, candidates: Set<string[]>, kernel: Kernel): void {
    const loops = kernel.begin();
    const found = kernel.room(4 * length);
    const count = loops.findEndings(
      kernel.put(codes),
      kernel.put(classes),
      length,
      this.shift,
      kernel.put(this.taken),
      found,
    );
    for (let i = 0; i < count; i++) {
      const phrases = this.phrases.get(kernel.intAt(found, i));
      if (phrases) candidates.add(phrases);
    }
  }
}

const ENDING_LENGTHS = [8, 4, 2];

/** A text is made into a string only if it has some phrase's ending. */
export class PhraseFinder {
  private readonly byLength = new Map<number, Endings>();
  private readonly withoutEnding: string[] = [];

  /** It is in its `phraseForm`. */
  add(phrase: string): void {
    const codes = Array.from(phrase, (one) => one.codePointAt(0) as number).filter((code) => classOf(code) >= KANA);
    const length = ENDING_LENGTHS.find((one) => one <= codes.length);
    if (!length) {
      this.withoutEnding.push(phrase);
      return;
    }
    const endings = this.byLength.get(length) ?? new Endings(length);
    this.byLength.set(length, endings);
    endings.add(phrase, codes);
  }

  in(view: PostView, kernel: Kernel): string[] {
    const found = new Set([this.withoutEnding]);
    for (const endings of this.byLength.values()) endings.collect(view.text, found, kernel);
    const candidates = [...found].flat();
    const form = candidates.length > 0 ? phraseForm(view) : "";
    return candidates.filter((phrase) => hasPhrase(form, phrase));
  }

  get isEmpty(): boolean {
    return this.byLength.size + this.withoutEnding.length === 0;
  }
}
