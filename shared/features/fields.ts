// The fields of a post that features read beside its text.

import type { Post } from "../post/post.ts";
import { isComment } from "../post/post.ts";

export const FIELDS = ["title", "type", "blog", "url", "author", "authorUrl"] as const;
export type PostField = (typeof FIELDS)[number];

export interface ReadFields extends Pick<Post, "title" | "blog" | "url" | "author" | "authorUrl"> {
  isComment: boolean;
}

/** A comment's address is that of the post it answers, which says nothing about the comment. */
export function readFields(post: Post, ignored: readonly PostField[]): ReadFields {
  const read = (field: PostField, value: string | undefined): string | undefined =>
    value === undefined || ignored.includes(field) ? undefined : value;
  const title = read("title", post.title);
  const author = read("author", post.author);
  const comment = isComment({ content: "", type: read("type", post.type), title, author, authorId: post.authorId });
  return {
    isComment: comment,
    title,
    blog: comment ? undefined : read("blog", post.blog),
    url: comment ? undefined : read("url", post.url),
    author,
    authorUrl: read("authorUrl", post.authorUrl),
  };
}
