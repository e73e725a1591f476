// Which posts an erasure takes. It is known by a hash, so that it can be passed on without the name that it erases.
import { fingerprint } from "../base/hash.ts";
import type { Post } from "./post.ts";
import { postKey } from "./same-post.ts";
import { SUBJECTS, storedSubjectKeys, subjectKey } from "./subjects.ts";

export interface Erasure {
  erased: string;
  /** In ISO 8601. What was written later is not erased. */
  at: string;
  /** The keys of the posts that it has taken. These never come back, however they are sent. */
  posts?: string[];
}

/** In place of a site's hash: for posts that name no blog, and for a name whose site the Worker could not tell. */
export const NO_SITE = "";
export const UNKNOWN_SITE = "?";

/** Whoever types a name on one site, and has no account. Both are given as `subjectKey`s. */
export const visitorKey = (site: string, name: string): string => fingerprint(`visitor:${site} ${name}`);

export const siteOf = ({ blog }: Post): string => (blog ? subjectKey("blog", blog) : NO_SITE);

/** The hashes of the erasures that would take the post, as it was sent. */
export function erasureKeys(post: Post): string[] {
  const keys = SUBJECTS.flatMap((subject) => (post[subject] ? storedSubjectKeys(subject, post[subject]) : []));
  if (post.author && !post.authorId) keys.push(visitorKey(siteOf(post), subjectKey("author", post.author)));
  return keys;
}

/** That of an erasure of its visitor's name, if the Worker had no post by then to tell it the site. */
export function anySiteKeys({ author, authorId }: Post): string[] {
  return author && !authorId ? [visitorKey(UNKNOWN_SITE, subjectKey("author", author))] : [];
}

/** The key that a signed post has when it is sent with no author. */
export function unsignedKey(post: Post): string | undefined {
  return post.author || post.authorId ? postKey({ ...post, author: undefined, authorId: undefined }) : undefined;
}
