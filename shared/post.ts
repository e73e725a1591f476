import * as v from "valibot";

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

const text = v.string("must be a string");
const shortText = v.pipe(text, v.maxLength(MAX_FIELD_LENGTH, `must be at most ${MAX_FIELD_LENGTH} characters`));
const KEY_MESSAGE = "must be a string, or a whole number below 2^53";
const key = v.union([shortText, v.pipe(v.number(), v.safeInteger(KEY_MESSAGE))], KEY_MESSAGE);
export const keyAsText: v.GenericSchema<unknown, string> = v.pipe(key, v.transform(String));

/** Databases export a missing value as null, so null means absent. */
function optional<T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T | undefined> {
  return v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );
}

export function oneOf<const T extends readonly string[]>(options: T): v.GenericSchema<unknown, T[number]> {
  return v.picklist(options, `must be one of ${options.join(", ")}`);
}

const postEntries = {
  id: v.optional(optional(key)),
  title: v.optional(optional(text)),
  content: text,
  format: v.optional(optional(oneOf(FORMATS))),
  url: v.optional(optional(shortText)),
  blog: v.optional(optional(keyAsText)),
  author: v.optional(optional(shortText)),
  authorId: v.optional(optional(keyAsText)),
  authorUrl: v.optional(optional(shortText)),
  type: v.optional(optional(shortText)),
  date: v.optional(optional(shortText)),
};

export function objectMessage(issue: v.BaseIssue<unknown>): string {
  return issue.input === undefined ? "is required" : "must be an object";
}

export const postSchema: v.GenericSchema<unknown, Post> = v.object(postEntries, objectMessage);

export const rowSchema: v.GenericSchema<unknown, Row> = v.object(
  {
    ...postEntries,
    label: v.optional(optional(oneOf(LABELS))),
    category: v.optional(optional(keyAsText)),
    storedAt: v.optional(optional(shortText)),
    source: v.optional(optional(shortText)),
    withdrawn: v.optional(v.boolean()),
    labelledAt: v.optional(optional(shortText)),
  },
  objectMessage,
);

const BLOG_POST_TYPES = new Set(["blog-post", "post", "page", "article"]);

/** An untyped post is a comment when it has an author and no title. */
export function isComment(post: Post): boolean {
  if (post.type) return !BLOG_POST_TYPES.has(post.type.toLowerCase());
  return !post.title && Boolean(post.authorId || post.author);
}

/** One spelling for a blog's address: clients differ in scheme, case and the closing slash. */
export function blogKey(blog: string): string {
  const bare = blog.trim().replace(/^https?:\/\//i, "");
  return (bare.endsWith("/") ? bare.slice(0, -1) : bare).toLowerCase();
}

/** Who answers for a post: its blog, or for a comment its author, since a site's comments share one `blog`. */
export function writerOf(post: Post): string | undefined {
  if (post.blog && !isComment(post)) return `blog:${blogKey(post.blog)}`;
  if (post.authorId) return `id:${post.authorId}`;
  const name = post.author?.trim().toLowerCase();
  return name ? `name:${name}` : undefined;
}
