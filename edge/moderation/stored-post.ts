import { erasureKeys, unsignedKey } from "../../shared/post/erasure.ts";
import type { Post } from "../../shared/post/post.ts";
import { postKey, shortened } from "../../shared/post/same-post.ts";
import { anonymised, subjectKeys } from "../../shared/post/subjects.ts";
import { writerHash } from "../../shared/post/writer.ts";
import type { StoredPost } from "../store/records.ts";

export function storedPost(given: Post, key: string = postKey(given)): StoredPost & { post: Post } {
  const post = shortened(anonymised(given));
  return {
    postKey: key,
    unsignedKey: unsignedKey(post),
    writer: writerHash(post, key),
    sender: subjectKeys(post).join(" "),
    erasureKeys: erasureKeys(post),
    hostId: post.id,
    blog: post.blog,
    post,
  };
}
