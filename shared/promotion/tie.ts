// Something that a post may share with other writers' posts: a thing that it promotes, or its text.

export const TIE_KINDS = ["host", "address", "contact", "text"] as const;

export interface Tie {
  hash: string;
  kind: (typeof TIE_KINDS)[number];
  /** A text has none. */
  value?: string;
  /** It is a plain link to an article, or stands in a quotation. Many real writers may share such a thing in one day. */
  isCited?: boolean;
}

export const TIE_DIGITS = 10;
export const MAX_PROMOTED_TIES = 10;
