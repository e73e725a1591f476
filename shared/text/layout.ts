import { textOf } from "../base/characters.ts";
import { HIDDEN, MARKUP, UNRENDERED } from "../base/text-flags.ts";
import type { Link, Piece } from "../markup/piece.ts";
import type { Workspace } from "../wasm/workspace.ts";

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

const MAX_TARGET_LENGTH = 80;
const MAX_TAG_LENGTH = 12;

export function isInView({ flags, link }: Piece, view: ViewName): boolean {
  if (flags & UNRENDERED) return false;
  return !(flags & HIDDEN) || view === "hidden-words" || (view === "hidden-links" && link !== undefined);
}

function tagText({ text, link }: Piece): string {
  const name = text.slice(0, MAX_TAG_LENGTH);
  return link ? `<${name} ${link.url.slice(0, MAX_TARGET_LENGTH)}>` : `<${name}>`;
}

/** By ../wasm/assembly/layout.ts. */
export function layOut(shown: Piece[], workspace: Workspace): Surface {
  const { kernel } = workspace;
  const loops = kernel.begin();
  const pieces = kernel.room(4 * shown.length + 4);
  const texts = shown.map((piece, i) => {
    const text = piece.flags & MARKUP ? tagText(piece) : piece.text;
    kernel.int32s[(pieces >> 2) + i] = (text.length << 8) | (piece.flags & MARKUP || piece.flags);
    return text;
  });
  const joined = texts.join(" ");
  const codes = kernel.room(4 * joined.length);
  const flags = kernel.room(joined.length);
  const length = loops.layOut(kernel.putText(joined), pieces, shown.length, codes, flags);

  const links: PlacedLink[] = [];
  const tags: Piece[] = [];
  const tagStarts: number[] = [];
  shown.forEach((piece, i) => {
    if (!(piece.flags & MARKUP)) return;
    const start = kernel.intAt(pieces, i);
    if (piece.link) links.push({ link: piece.link, start, end: kernel.intAt(pieces, i + 1) });
    tags.push(piece);
    tagStarts.push(start);
  });
  return { codes: workspace.int32sAt(codes, length), flags: workspace.bytesAt(flags, length), links, tags, tagStarts };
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
  for (let from = start, i = start; i <= end; i++) {
    if (i < end && !(flags[i] & MARKUP)) continue;
    text += textOf(codes, from, i);
    from = i + 1;
  }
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
