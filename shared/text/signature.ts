import { MAX_FIELD_LENGTH } from "../post/limits.ts";
import type { Post } from "../post/post.ts";

const JOINED_WORDS = /\p{L}+(?:[-_+]\p{L}+)+/gu;

/** An author's name, and any phrase that their site's address spells out. Having a site, or a profile on one, is no evidence here. */
export function signatureText(post: Post): string {
  // The package's callers are not held to the Worker's limit.
  const [author, authorUrl] = [post.author, post.authorUrl].map((field = "") => field.slice(0, MAX_FIELD_LENGTH));
  // What has spaces in it is no address, and is shown as it is.
  const phrases = /\S\s+\S/.test(authorUrl)
    ? [authorUrl]
    : (authorUrl.slice(0, 300).match(JOINED_WORDS) ?? []).map((words) => words.replace(/[-_+]/g, " "));
  return [author, ...phrases].join(" ").trim();
}
