import { textOf } from "../base/characters.ts";

/** Intl.Segmenter is quadratic in the length of its input on Node 20. */
export const MAX_UNSPACED_RUN = 200;
/** It is also a hundred times slower than the rest, so past this many characters a post is cut in pairs. */
export const DICTIONARY_BUDGET = 8000;
/** Each call costs about as much as this many characters. */
export const CALL_COST = 8;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

export const dictionaryWords = (text: string): Intl.SegmentData[] => [...segmenter.segment(text)];

/** Writes the end offset of each word of codes[start, end) to `ends`, and returns how many there are. */
export function cutByDictionary(codes: Int32Array, start: number, end: number, ends: Int32Array): number {
  let count = 0;
  let offset = start;
  for (const { segment } of dictionaryWords(textOf(codes, start, end))) {
    offset += [...segment].length;
    ends[count++] = offset;
  }
  return count;
}

export function cutInPairs(start: number, end: number, ends: Int32Array): number {
  let count = 0;
  for (let offset = start; offset < end; offset += 2) ends[count++] = Math.min(offset + 2, end);
  return count;
}
