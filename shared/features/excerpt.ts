// Which part of a long text `chars` and `surface` read.

import type { Arena } from "../wasm/arena.ts";
import type { Reading } from "./partition.ts";
import type { FeatureSettings } from "./space.ts";

const SPACE = 32;
/** Read on each side of a link. */
const LINK_CONTEXT = 100;

export interface Excerpt extends Reading {
  /** [start, end) of each stretch of the text. `symbols` has a space before each, and one at the end. */
  ranges: [number, number][];
}

/** The start, the end and the text around the links: the classic splog is a copied article with a pitch inside. */
export function excerpt(
  codes: Int32Array,
  length: number,
  linkOffsets: () => number[],
  { excerpt: sizes }: FeatureSettings,
  arena: Arena,
): Excerpt {
  const partial = length > sizes.head + sizes.tail + sizes.links;
  const ranges: [number, number][] = [[0, partial ? sizes.head : length]];
  if (partial) {
    const tailStart = length - sizes.tail;
    const inner = linkOffsets().filter(
      (offset) => offset + LINK_CONTEXT > sizes.head && offset - LINK_CONTEXT < tailStart,
    );
    const chosen = Math.min(inner.length, Math.floor(sizes.links / (2 * LINK_CONTEXT)));
    const extend = (start: number, end: number): void => {
      const last = ranges[ranges.length - 1];
      if (start <= last[1]) last[1] = Math.max(last[1], end);
      else ranges.push([start, end]);
    };
    for (let i = 0; i < chosen; i++) {
      const offset = inner[Math.floor(((i + 0.5) * inner.length) / chosen)];
      extend(offset - LINK_CONTEXT, Math.min(offset + LINK_CONTEXT, tailStart));
    }
    extend(tailStart, length);
  }
  const symbols = arena.blankInt32s(ranges.reduce((size, [start, end]) => size + end - start + 1, 1));
  let at = 0;
  for (const [start, end] of ranges) {
    symbols[at] = SPACE;
    symbols.set(codes.subarray(start, end), at + 1);
    at += end - start + 1;
  }
  symbols[at] = SPACE;
  return { symbols, ranges, partial };
}

/** With spaces in place of these stretches of the text. */
export function blanked(read: Excerpt, spans: [start: number, end: number][]): Excerpt {
  let at = 1;
  for (const [from, to] of read.ranges) {
    for (const [start, end] of spans)
      if (start < to && end > from)
        read.symbols.fill(SPACE, at + Math.max(start - from, 0), at + Math.min(end, to) - from);
    at += to - from + 1;
  }
  return read;
}

/** Writes each symbol's credit at its offset in the text. */
export function creditExcerpt({ ranges }: Excerpt, bySymbol: Float32Array, byOffset: Float32Array): void {
  let at = 1;
  for (const [start, end] of ranges) {
    byOffset.set(bySymbol.subarray(at, at + end - start), start);
    at += end - start + 1;
  }
}
