// AssemblyScript. Cuts a view into sentences between its tokens, and weighs each by its words.

import { MARKUP, PARAGRAPH, WIDE } from "../../base/text-flags";

// In characters. Shorter sentences are joined, and longer ones cut.
const MIN_SENTENCE: usize = 60;
const MAX_SENTENCE: usize = 200;

function isStop(code: u32): bool {
  // . ! ?
  return code === 46 || code === 33 || code === 63;
}

function isWideStop(code: u32): bool {
  // 。！？
  return code === 0x3002 || code === 0xff01 || code === 0xff1f;
}

/** The offset just after the best break in the gap between two tokens, or 0. */
function breakIn(codes: usize, flags: usize, from: usize, to: usize, sentenceStart: usize): usize {
  let found: usize = 0;
  for (let i = from; i < to; i++) {
    const flag = load<u8>(flags + i);
    if (flag & PARAGRAPH) return i + 1;
    if (found || i - sentenceStart < MIN_SENTENCE || flag & MARKUP) continue;
    const code = load<u32>(codes + (i << 2));
    if (flag & WIDE || isWideStop(code) || (code === 32 && isStop(load<u32>(codes + (i << 2) - 4)))) found = i + 1;
  }
  return found ? found : from - sentenceStart > MAX_SENTENCE ? from : 0;
}

/** Replaces each word's index, or -1, by its scale times its SVM weight, as an i32 in the units of linear.ts. */
export function weighTokens(words: usize, count: usize, table: usize): void {
  for (let at = words; at < words + (count << 2); at += 4) {
    const word = load<i32>(at);
    const code = load<i32>(table + (max(word, 0) << 2)) & ~(word >> 31);
    const weight = (code << 16) >> 24;
    store<i32>(at, (code & 255) * (code & 255) * weight * abs(weight));
  }
}

/** Writes three f64 for each sentence: where it ends in the surface, its number of tokens and their weight. Returns how many. */
export function findSentences(
  codes: usize,
  flags: usize,
  length: usize,
  origins: usize,
  starts: usize,
  ends: usize,
  weights: usize,
  count: usize,
  sentences: usize,
): usize {
  let found: usize = 0;
  let start: usize = 0;
  let first: usize = 0;
  let sum: i64 = 0;
  for (let token: usize = 0; token < count; token++) {
    sum += load<i32>(weights + (token << 2));
    let end = length;
    if (token + 1 < count) {
      const from = load<u32>(origins + (load<u32>(ends + (token << 2)) << 2) - 4) + 1;
      end = breakIn(codes, flags, from, load<u32>(origins + (load<u32>(starts + (token << 2), 4) << 2)), start);
    }
    if (end === 0) continue;
    const sentence = sentences + 24 * found++;
    store<f64>(sentence, f64(end));
    store<f64>(sentence, f64(token + 1 - first), 8);
    store<f64>(sentence, f64(sum), 16);
    start = end;
    first = token + 1;
    sum = 0;
  }
  return found;
}
