import type { Row } from "../../../shared/post/row.ts";
import type { ReadOptions } from "../options.ts";
import type { Entry, InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { exportedRow } from "./row.ts";
import type { XmlElement } from "./xml.ts";
import { childrenNamed, childText, isXmlWith, rootsOf } from "./xml.ts";

function commentOf(post: XmlElement, thread: XmlElement | undefined): Row {
  const [author] = childrenNamed(post, "author");
  const approval = childText(post, "isApproved") === "false" ? undefined : "ham";
  return {
    id: post.attribs["dsq:id"],
    type: "comment",
    format: "html",
    content: childText(post, "message"),
    date: childText(post, "createdAt"),
    blog: childText(thread, "forum"),
    url: childText(thread, "link"),
    author: childText(author, "name"),
    authorId: childText(author, "isAnonymous") === "true" ? undefined : childText(author, "username"),
    label: childText(post, "isSpam") === "true" ? "spam" : approval,
  };
}

function* commentsOf(root: XmlElement, path: string, options: ReadOptions): Generator<Entry> {
  const threads = new Map(childrenNamed(root, "thread").map((thread) => [thread.attribs["dsq:id"], thread]));
  for (const [i, post] of childrenNamed(root, "post").entries()) {
    const comment = commentOf(post, threads.get(childrenNamed(post, "thread")[0]?.attribs["dsq:id"]));
    // Moderators delete spam, and it is still what training needs.
    const isGone = childText(post, "isDeleted") === "true" && comment.label !== "spam";
    yield isGone ? LEFT_OUT : exportedRow(comment, `${path}: post ${i + 1}`, options);
  }
}

export const disqus: InputFormat = {
  matches: (input) => isXmlWith(input, "<disqus"),
  *read({ file }, options) {
    for (const root of rootsOf(file.text(), "disqus", file.path)) yield* commentsOf(root, file.path, options);
  },
};
