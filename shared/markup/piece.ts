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
  /** An image's address. */
  picture: string | undefined;
}

export function piece(text: string, flags: number, link?: Link, embeds?: string, picture?: string): Piece {
  return { text, flags, link, embeds, picture };
}
