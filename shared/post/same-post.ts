// What makes two posts one. Stored data depends on these keys.

import { fingerprint } from "../base/hash.ts";
import type { Post } from "./post.ts";
import { blogKey, normalise } from "./subjects.ts";

/** In characters. Even if each needs a six-byte escape, a stored post stays within D1's 2 MB. */
export const MAX_CONTENT = 200_000;
export const MAX_TITLE = 10_000;

const cut = (text: string, length: number): string => text.slice(0, length).toWellFormed();

/** As much of a post as a Worker stores, and so as much as tells posts apart. */
export function shortened<T extends Post>(post: T): T {
  return { ...post, title: post.title && cut(post.title, MAX_TITLE), content: cut(post.content, MAX_CONTENT) };
}

export function isTooLong({ title = "", content }: Post): boolean {
  return content.length > MAX_CONTENT || title.length > MAX_TITLE;
}

/** Of a stored post. */
export function mayBeCut({ title = "", content }: Post): boolean {
  return content.length >= MAX_CONTENT || title.length >= MAX_TITLE;
}

/** Text as it is whichever system saved it. */
export function plainLines(text = ""): string {
  return (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).trim();
}

/** The same text by the same author on the same blog is one post, whatever id it is sent with. */
export function postKey(post: Post): string {
  const title = plainLines(cut(post.title ?? "", MAX_TITLE));
  const content = plainLines(cut(post.content, MAX_CONTENT));
  const author = post.author ? normalise("author", post.author) : post.authorId && normalise("authorId", post.authorId);
  return fingerprint([post.blog && blogKey(post.blog), author, title, content].join("\0"));
}

/** The same for copies of one text, whoever posts them and however they are cased and spaced. */
export function textKey({ title = "", content }: Post): string {
  return fingerprint(`${title} ${content}`.toLowerCase().replace(/\s+/g, ""));
}
