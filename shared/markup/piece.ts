import type { Address } from "./url.ts";

export interface Link extends Address {
  anchor: string;
  hidden: boolean;
}

/** A run of text, or with the MARKUP flag one opening tag. */
export interface Piece {
  /** For a tag, its name. */
  text: string;
  flags: number;
  link: Link | undefined;
  /** The host that an image, frame, script or form points at. */
  embeds: string | undefined;
  /** That element's address, or that of a link with no host, such as `tel:`. On an empty piece, markup that may name addresses. */
  source: string | undefined;
}

export function piece(text: string, flags: number, link?: Link, embeds?: string, source?: string): Piece {
  return { text, flags, link, embeds, source };
}
