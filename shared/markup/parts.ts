// A post of any length is read in bounded memory, a part at a time.

import type { Piece } from "./piece.ts";

/** In characters. The last part takes the remainder too, so a post of under twice this is one part. */
const PART_SIZE = 50_000;
/** What a piece and a link count for, beside their text. */
const PIECE_SIZE = 4;
const LINK_SIZE = 60;
const MAX_TEXT_LENGTH = 10_000;
/** A cut moves on to the next white space, if there is one so near. */
const MAX_WORD_LENGTH = 2000;

/** Long text in slices that end between words. */
export function slicesOf(text: string): string[] {
  const slices: string[] = [];
  let start = 0;
  while (text.length - start > MAX_TEXT_LENGTH + MAX_WORD_LENGTH) {
    const from = start + MAX_TEXT_LENGTH;
    const near = text.slice(from, from + MAX_WORD_LENGTH);
    const gap = near.search(/\s/);
    // Failing that, before anything that is no part of an address, an entity or a surrogate pair.
    const end = from + (gap >= 0 ? gap : Math.max(0, near.search(/[^!-%'-~\udc00-\udfff]/)));
    slices.push(text.slice(start, end));
    start = end;
  }
  return start === 0 ? [text] : [...slices, text.slice(start)];
}

/** Gathers pieces, and hands them on in parts. */
export class PartWriter {
  private readonly emit: (pieces: Piece[]) => void;
  /** Full, and kept until it is known not to be the last. */
  private full: Piece[] | undefined;
  private pieces: Piece[] = [];
  private size = 0;

  constructor(emit: (pieces: Piece[]) => void) {
    this.emit = emit;
  }

  add(piece: Piece): void {
    this.pieces.push(piece);
    this.size += PIECE_SIZE + piece.text.length + (piece.link || piece.embeds ? LINK_SIZE : 0);
    if (this.size < PART_SIZE) return;
    if (this.full) this.emit(this.full);
    [this.full, this.pieces, this.size] = [this.pieces, [], 0];
  }

  finish(): void {
    this.emit(this.full ? this.full.concat(this.pieces) : this.pieces);
  }
}
