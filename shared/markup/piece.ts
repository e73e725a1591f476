/** Flags that describe a piece of a rendered post, and later each of its characters. */
export const MARKUP = 1;
export const CODE = 2;
export const ANCHOR = 4;
export const HIDDEN = 8;
/** On a space that stands for a line break or for several spaces. */
export const WIDE = 16;
/** On a space that stands for a blank line. */
export const PARAGRAPH = 32;
/** Markup to a browser, but shown by a host that escapes or strips it. */
export const UNRENDERED = 64;
export const TITLE = 128;

export interface Link {
  url: string;
  host: string;
  anchor: string;
  hidden: boolean;
}

/** A run of text, or with the MARKUP flag one opening tag. */
export interface Piece {
  /** For a tag, its name. */
  text: string;
  flags: number;
  link: Link | undefined;
  /** The host that an image, frame, script or form points at, or that unrendered text names. */
  embeds: string | undefined;
}

export function piece(text: string, flags: number, link?: Link, embeds?: string): Piece {
  return { text, flags, link, embeds };
}
