import { classOf, SPACE } from "./characters.ts";
import { HIDDEN, type Link, MARKUP, type Piece, WIDE } from "./piece.ts";

/** How much of what a post hides is taken in: nothing, its links, or its words too. */
export type View = "visible" | "hidden-links" | "hidden-words";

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
}

const MAX_TARGET_LENGTH = 80;
const MAX_TAG_LENGTH = 12;

export function layOut(pieces: Piece[], view: View): Surface {
  const shown = pieces.filter(
    ({ flags, link }) => !(flags & HIDDEN) || view === "hidden-words" || (view === "hidden-links" && link),
  );
  let capacity = 0;
  for (const { text, link } of shown) capacity += text.length + 3 + (link ? MAX_TARGET_LENGTH + 1 : 0);
  const writer = new SurfaceWriter(capacity);
  const links: PlacedLink[] = [];
  const tags: Piece[] = [];
  for (const piece of shown) {
    if (!(piece.flags & MARKUP)) {
      writer.write(piece.text, piece.flags);
      continue;
    }
    const { link } = piece;
    const start = writer.length;
    writer.write("<", MARKUP);
    writer.write(piece.text.slice(0, MAX_TAG_LENGTH), MARKUP);
    if (link) writer.write(` ${link.url.slice(0, MAX_TARGET_LENGTH)}`, MARKUP);
    writer.write(">", MARKUP);
    if (link) links.push({ link, start, end: writer.length });
    tags.push(piece);
  }
  return { codes: writer.codes.subarray(0, writer.length), flags: writer.flags, links, tags };
}

class SurfaceWriter {
  readonly codes: Int32Array;
  readonly flags: Uint8Array;
  length = 0;
  /** White space seen since the last character; a line break counts as two. */
  private gap = 0;
  private gapFlags = 0;

  constructor(capacity: number) {
    this.codes = new Int32Array(capacity);
    this.flags = new Uint8Array(capacity);
  }

  write(text: string, pieceFlags: number): void {
    const { codes, flags } = this;
    let { length, gap } = this;
    for (let i = 0; i < text.length; i++) {
      let code = text.charCodeAt(i);
      if (code <= 32 || (code >= 127 && classOf(code) === SPACE)) {
        if (gap === 0) this.gapFlags = pieceFlags & MARKUP;
        gap += code === 10 || code === 13 ? 2 : 1;
        continue;
      }
      if ((code & 0xf800) === 0xd800) {
        code = text.codePointAt(i) as number;
        if (code > 0xffff) i++;
        else code = 0xfffd;
      }
      if (gap > 0 && length > 0) {
        codes[length] = 32;
        flags[length++] = this.gapFlags | (gap > 1 ? WIDE : 0);
      }
      gap = 0;
      codes[length] = code;
      flags[length++] = pieceFlags;
    }
    this.length = length;
    this.gap = gap;
  }
}
