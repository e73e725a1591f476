// WordPress's export.

import type { ReadOptions } from "../options.ts";
import type { Entry, InputFormat } from "./format.ts";
import { LEFT_OUT, OtherType } from "./format.ts";
import { readLabel } from "./label.ts";
import { exportedRow } from "./row.ts";
import { APPROVAL, isVisitorsComment, isWrittenPost, NOT_PUBLIC, VISITOR_ID } from "./wordpress.ts";
import type { XmlElement } from "./xml.ts";
import { childrenNamed, childText, isXmlWith, rootsOf } from "./xml.ts";

const NO_SPAM =
  "a WordPress export never holds spam comments. This does: wp comment list --status=spam --format=json " +
  "--fields=comment_ID,comment_date_gmt,comment_approved,comment_type,comment_author,comment_author_url,comment_content,user_id";

function commentOf(comment: XmlElement, blog: string, where: string, options: ReadOptions): Entry {
  const field = (name: string): string => childText(comment, `wp:comment_${name}`);
  const approved = field("approved").toLowerCase();
  if (NOT_PUBLIC.test(approved)) return LEFT_OUT;
  if (!isVisitorsComment(field("type"), options)) return new OtherType(field("type"));
  const row = {
    id: `comment-${field("id")}`,
    content: field("content"),
    blog,
    author: field("author"),
    authorId: field("user_id") === VISITOR_ID ? undefined : field("user_id"),
    authorUrl: field("author_url"),
    type: field("type") || "comment",
    date: field("date_gmt"),
    label: APPROVAL.has(approved)
      ? APPROVAL.get(approved)
      : approved
        ? readLabel(approved, where, options)
        : options.label,
  };
  return exportedRow(row, where, options);
}

function postOfItem(item: XmlElement, blog: string, where: string, options: ReadOptions): Entry {
  const field = (name: string): string => childText(item, name);
  if (!isWrittenPost(field("wp:post_type"), options)) return new OtherType(field("wp:post_type"));
  const row = {
    id: field("wp:post_id") && `post-${field("wp:post_id")}`,
    title: field("title"),
    content: field("content:encoded"),
    url: field("link"),
    blog,
    author: field("dc:creator"),
    type: "blog-post",
    date: field("wp:post_date_gmt"),
    label: options.label,
  };
  return exportedRow(row, where, options);
}

/** Comments on a post that is not public are not public either. An attachment's are, and it has the status "inherit". */
function isPublic(item: XmlElement): boolean {
  return /^(?:|publish|inherit)$/i.test(childText(item, "wp:status")) && !childText(item, "wp:post_password");
}

function* entriesOfChannel(channel: XmlElement, path: string, options: ReadOptions): Generator<Entry> {
  const blog = childText(channel, "wp:base_blog_url") || childText(channel, "link");
  for (const [i, item] of childrenNamed(channel, "item").entries()) {
    const where = `${path}: item ${i + 1}`;
    const shown = isPublic(item);
    yield shown ? postOfItem(item, blog, where, options) : LEFT_OUT;
    for (const comment of childrenNamed(item, "wp:comment"))
      yield shown ? commentOf(comment, blog, where, options) : LEFT_OUT;
  }
}

export const wxr: InputFormat = {
  matches: (input) => isXmlWith(input, "wordpress.org/export/"),
  *read({ file }, options) {
    if (!options.label) options.warn?.(`${file.path}: ${NO_SPAM}`);
    // Old WordPress versions did not escape a "]]>" inside a post.
    const mended = file.text().replace(/\]\]>(?!\s*<)/g, "]]]]><![CDATA[>");
    for (const root of rootsOf(mended, "rss", file.path))
      for (const channel of childrenNamed(root, "channel")) yield* entriesOfChannel(channel, file.path, options);
  },
};
