import type { Link, Piece } from "../markup/piece.ts";
import { HIDDEN, MARKUP, PARAGRAPH, UNRENDERED, WIDE } from "../markup/piece.ts";
import type { Arena } from "../wasm/arena.ts";
import { classOf, SPACE } from "./characters.ts";

/** How much of what a post hides is taken in: nothing, its links, or its words too. */
export type ViewName = "visible" | "hidden-links" | "hidden-words";

export interface PlacedLink {
  link: Link;
  /** Where its tag or its address lies in the surface. */
  start: number;
  end: number;
}

/** The text as typed, with bare tag names and link targets in place and white space collapsed. */
export interface Surface {
  codes: Int32Array;
  flags: Uint8Array;
  links: PlacedLink[];
  tags: Piece[];
  /** Where each of the tags lies. */
  tagStarts: number[];
}

/** Windows and other systems turn one Shift_JIS character into different code points. */
const TWINS = new Map(
  ["〜～", "−－", "‖∥", "―—", "￠¢", "￡£", "￢¬", "‾~"].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]),
);
const MAX_TARGET_LENGTH = 80;
const MAX_TAG_LENGTH = 12;
const [OPEN, CLOSE] = Array.from("<>", (mark) => mark.charCodeAt(0));

export function isInView({ flags, link }: Piece, view: ViewName): boolean {
  if (flags & UNRENDERED) return false;
  return !(flags & HIDDEN) || view === "hidden-words" || (view === "hidden-links" && link !== undefined);
}

export function layOut(shown: Piece[], arena: Arena): Surface {
  let capacity = 0;
  for (const { text, link } of shown) capacity += text.length + 3 + (link ? MAX_TARGET_LENGTH + 1 : 0);
  const writer = new SurfaceWriter(capacity, arena);
  const links: PlacedLink[] = [];
  const tags: Piece[] = [];
  const tagStarts: number[] = [];
  for (const piece of shown) {
    if (!(piece.flags & MARKUP)) {
      writer.write(piece.text, piece.flags);
      continue;
    }
    const { link } = piece;
    const start = writer.length;
    writer.writeMark(OPEN);
    writer.write(piece.text.slice(0, MAX_TAG_LENGTH), MARKUP);
    if (link) {
      writer.write(" ", MARKUP);
      writer.write(link.url.slice(0, MAX_TARGET_LENGTH), MARKUP);
    }
    writer.writeMark(CLOSE);
    if (link) links.push({ link, start, end: writer.length });
    tags.push(piece);
    tagStarts.push(start);
  }
  return { codes: writer.finish(), flags: writer.flags, links, tags, tagStarts };
}

/** A stretch of the surface, with the tags that start in it. It shares the surface's arrays. */
export function sliceOf({ codes, flags, links, tags, tagStarts }: Surface, from: number, to: number): Surface {
  const isInside = (offset: number): boolean => offset >= from && offset < to;
  return {
    codes: codes.subarray(from, to),
    flags: flags.subarray(from, to),
    links: links
      .filter(({ start }) => isInside(start))
      .map(({ link, start, end }) => ({ link, start: start - from, end: Math.min(end, to) - from })),
    tags: tags.filter((_, i) => isInside(tagStarts[i])),
    tagStarts: tagStarts.filter(isInside).map((start) => start - from),
  };
}

/** A stretch of the surface, without its markup. */
export function typedText({ codes, flags }: Surface, start: number, end: number): string {
  let text = "";
  for (let i = start; i < end; i++) if (!(flags[i] & MARKUP)) text += String.fromCodePoint(codes[i]);
  return text;
}

/** `spans` are in order, and overlap none of the surface's own links. */
export function withoutSpans(surface: Surface, spans: { start: number; end: number }[]): Surface {
  const { codes, flags, links, tags, tagStarts } = surface;
  const kept = new Uint8Array(codes.length).fill(1);
  for (const { start, end } of spans) kept.fill(0, start, codes[end] === 32 ? end + 1 : end);
  const offsets = new Int32Array(codes.length + 1);
  for (let i = 0; i < codes.length; i++) offsets[i + 1] = offsets[i] + kept[i];
  return {
    codes: codes.filter((_, i) => kept[i]),
    flags: flags.filter((_, i) => kept[i]),
    links: links.map(({ link, start, end }) => ({ link, start: offsets[start], end: offsets[end] })),
    tags,
    tagStarts: tagStarts.map((start) => offsets[start]),
  };
}

class SurfaceWriter {
  readonly codes: Int32Array;
  readonly flags: Uint8Array;
  length = 0;
  /** Where the last line break was written. */
  private lineEnd = -1;

  constructor(capacity: number, arena: Arena) {
    this.codes = arena.int32s(capacity);
    this.flags = arena.bytes(capacity);
  }

  writeMark(code: number): void {
    this.codes[this.length] = code;
    this.flags[this.length++] = MARKUP;
  }

  write(text: string, pieceFlags: number): void {
    const { codes, flags } = this;
    let { length } = this;
    let previous = length > 0 ? codes[length - 1] : 32;
    for (let i = 0, end = text.length; i < end; i++) {
      let code = text.charCodeAt(i);
      // A single space takes the common path too: a branch at every word is what would cost most here.
      if (code < 32 || code > 126 || ((code ^ 32) | (previous ^ 32)) === 0) {
        if (classOf(code) === SPACE) {
          const wide = previous === 32 || code === 10 || code === 13;
          if (previous !== 32) codes[length++] = previous = 32;
          if (wide && length > 0) flags[length - 1] |= WIDE;
          if (code === 10 && length > 0) {
            if (this.lineEnd === length) flags[length - 1] |= PARAGRAPH;
            this.lineEnd = length;
          }
          continue;
        }
        if ((code & 0xf800) === 0xd800) {
          code = text.codePointAt(i) as number;
          if (code > 0xffff) i++;
          else code = 0xfffd;
        } else if (code < 0x3041 || code > 0xff00) code = TWINS.get(code) ?? code;
      }
      codes[length] = previous = code;
      flags[length++] = pieceFlags;
    }
    this.length = length;
  }

  finish(): Int32Array {
    return this.codes.subarray(0, this.codes[this.length - 1] === 32 ? this.length - 1 : this.length);
  }
}
