import { fingerprint } from "../../shared/hash.ts";
import { anonymised, postKey, subjectKeys } from "../../shared/identity.ts";
import { type Post, writerOf } from "../../shared/post.ts";

/** In characters. Even if each needs a six-byte escape, the row stays within D1's 2 MB. */
const MAX_CONTENT = 200_000;
const MAX_TITLE = 10_000;

/** The columns that the log and the labels both keep about a post. */
export interface StoredPost {
  post_key: string;
  writer: string;
  subjects: string;
  post: Post;
}

export function storedPost(given: Post): StoredPost {
  const cut = (text: string, length: number): string => text.slice(0, length).toWellFormed();
  const post = {
    ...anonymised(given),
    title: given.title && cut(given.title, MAX_TITLE),
    content: cut(given.content, MAX_CONTENT),
  };
  const key = postKey(post);
  const writer = writerOf(post) ?? `post:${key}`;
  return {
    post_key: key,
    writer: `${writer.split(":")[0]}:${fingerprint(writer)}`,
    subjects: subjectKeys(post).join(" "),
    post,
  };
}
