// Finds any of many phrases in a post, through the disguises that cleaning undoes.
import { classOf, DIGIT, textOf } from "./characters.ts";
import type { PostView } from "./post-view.ts";

/** Japanese needs no spaces, so those beside it mean nothing. */
const SPACE_BESIDE_UNSPACED =
  / (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]) /gu;
const CHUNK = 4096;

/** The form in which both a phrase and a post are compared. */
export function phraseForm({ text }: PostView): string {
  let whole = "";
  for (let at = 0; at < text.length; at += CHUNK) whole += textOf(text.codes, at, Math.min(text.length, at + CHUNK));
  return whole.replace(/\s+/g, " ").replace(SPACE_BESIDE_UNSPACED, "").trim();
}

const isInWord = (text: string, at: number): boolean =>
  at >= 0 && at < text.length && classOf(text.charCodeAt(at)) >= DIGIT;
/** "cialis" is not in "specialist". */
const isEdge = (text: string, at: number): boolean => !(isInWord(text, at - 1) && isInWord(text, at));
const startOf = (text: string, at: number): number => (text.charCodeAt(at) << 14) ^ text.charCodeAt(at + 1);

/** Of two characters or more each. */
export class PhraseFinder {
  private readonly byStart = new Map<number, string[]>();

  add(phrase: string): void {
    const start = startOf(phrase, 0);
    this.byStart.get(start)?.push(phrase) ?? this.byStart.set(start, [phrase]);
  }

  get isEmpty(): boolean {
    return this.byStart.size === 0;
  }

  *in(text: string): Generator<string> {
    for (let at = 0; at + 1 < text.length; at++) {
      if (!isEdge(text, at)) continue;
      for (const phrase of this.byStart.get(startOf(text, at)) ?? [])
        if (text.startsWith(phrase, at) && isEdge(text, at + phrase.length)) yield phrase;
    }
  }
}
