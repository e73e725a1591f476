// What makes two posts one. Stored data depends on these keys.

import { fingerprint } from "../base/hash.ts";
import type { Post } from "./post.ts";
import { blogKey, normalise } from "./subjects.ts";

/** In characters. Even if each needs a six-byte escape, a stored post stays within D1's 2 MB. */
const MAX_CONTENT = 200_000;
const MAX_TITLE = 10_000;

/** As much of a post as a Worker stores, and so as much as tells posts apart. */
export function shortened<T extends Post>(post: T): T {
  const cut = (text: string, length: number): string => text.slice(0, length).toWellFormed();
  return { ...post, title: post.title && cut(post.title, MAX_TITLE), content: cut(post.content, MAX_CONTENT) };
}

export function isTooLong({ title = "", content }: Post): boolean {
  return content.length > MAX_CONTENT || title.length > MAX_TITLE;
}

/** Text as it is whichever system saved it. */
function plainLines(text = ""): string {
  return text.replace(/\r\n?/g, "\n").trim();
}

/** The same text by the same author on the same blog is one post, whatever id it is sent with. */
export function postKey(post: Post): string {
  const { title, content } = shortened(post);
  const author = post.author ? normalise("author", post.author) : normalise("authorId", post.authorId ?? "");
  return fingerprint([blogKey(post.blog ?? ""), author, plainLines(title), plainLines(content)].join("\0"));
}

/**
 * Each post's key, among posts from many files. A signed post that names no blog takes the key of its twin that does:
 * wp-cli's comments name no blog, and the same comments in a WXR file do. Two posts that differ only past the part
 * that a Worker stores stay two, and its shortened copy is the first of them.
 */
export function postKeys(posts: Post[]): string[] {
  const seen = new Set<string>();
  const firstByBloglessKey = new Map<string, string>();
  const firstWholeText = new Map<string, string>();
  return posts.map((post) => {
    let key = postKey(post);
    if (isTooLong(post)) {
      const whole = fingerprint(`${plainLines(post.title)}\0${plainLines(post.content)}`);
      if (!firstWholeText.has(key)) firstWholeText.set(key, whole);
      if (firstWholeText.get(key) !== whole) return key + whole;
    }
    if (post.author && !seen.has(key)) {
      const blogless = post.blog ? postKey({ ...post, blog: undefined }) : key;
      const twin = firstByBloglessKey.get(blogless);
      if (twin === undefined) firstByBloglessKey.set(blogless, key);
      else if (!post.blog || twin === blogless) key = twin;
    }
    seen.add(key);
    return key;
  });
}

/** The same for copies of one text, whoever posts them and however they are cased and spaced. */
export function textKey({ title = "", content }: Post): string {
  return fingerprint(`${title} ${content}`.toLowerCase().replace(/\s+/g, ""));
}
