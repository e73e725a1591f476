export const FORMATS = ["text", "html", "markdown", "bbcode"] as const;
export type Format = (typeof FORMATS)[number];

export const LABELS = ["spam", "ham"] as const;
export type Label = (typeof LABELS)[number];

export type Signal = number | boolean | string;

export interface Post {
  id?: string | number;
  title?: string;
  content: string;
  /** How the host renders `content`. Without it, every format is understood. */
  format?: Format;
  url?: string;
  blog?: string;
  /** The name as typed. */
  author?: string;
  /** An id that the host has verified. */
  authorId?: string;
  authorUrl?: string;
  type?: string;
  date?: string;
  /** Whatever else the host knows, by name. */
  signals?: Record<string, Signal>;
}

const BLOG_POST_TYPE = /^\s*(?:(?:blog[-_ ]?)?post|page|article)\s*$/i;

/** An untyped post is a comment when it has an author and no title. */
export function isComment(post: Post): boolean {
  if (post.type) return !BLOG_POST_TYPE.test(post.type);
  return !post.title && Boolean(post.authorId || post.author);
}
