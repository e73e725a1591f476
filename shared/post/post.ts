export const MAX_BODY_BYTES: number = 2 * 1024 * 1024;
export const MAX_BATCH_POSTS = 100;
export const MAX_FIELD_LENGTH = 4096;

export const FORMATS = ["text", "html", "markdown", "bbcode"] as const;
export type Format = (typeof FORMATS)[number];

export const LABELS = ["spam", "ham"] as const;
export type Label = (typeof LABELS)[number];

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
}

/** A post as a corpus keeps it. */
export interface Row extends Post {
  label?: Label;
  category?: string;
  /** When a Worker stored it, in ISO 8601. */
  storedAt?: string;
  /** Who gave the label, if it came through a Worker. */
  source?: string;
  /** A Worker takes back the label that it gave this post. */
  withdrawn?: boolean;
  /** When an import changed its label. */
  labelledAt?: string;
}

const BLOG_POST_TYPES = new Set(["blog-post", "post", "page", "article"]);

/** An untyped post is a comment when it has an author and no title. */
export function isComment(post: Post): boolean {
  if (post.type) return !BLOG_POST_TYPES.has(post.type.toLowerCase());
  return !post.title && Boolean(post.authorId || post.author);
}
