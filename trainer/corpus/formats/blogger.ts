// Blogger's feed.atom, from Google Takeout.
import type { Label } from "../../../shared/post/post.ts";
import type { ReadOptions } from "../options.ts";
import type { Entry, InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { exportedRow } from "./row.ts";
import type { XmlElement } from "./xml.ts";
import { childrenNamed, childText, isXmlWith, rootsOf } from "./xml.ts";

/** By a comment's status. Any other is a draft or was deleted. */
const COMMENT_LABELS = new Map<string, Label | undefined>([
  ["LIVE", "ham"],
  ["SPAM_COMMENT", "spam"],
  ["SPAM", "spam"],
  ["PENDING_COMMENT", undefined],
  ["PENDING", undefined],
]);

const statusOf = (entry: XmlElement): string => childText(entry, "blogger:status") || "LIVE";
const isLive = (entry: XmlElement): boolean => statusOf(entry) === "LIVE" && !childText(entry, "blogger:trashed");

function* entriesOfFeed(feed: XmlElement, path: string, options: ReadOptions): Generator<Entry> {
  const entries = childrenNamed(feed, "entry");
  const unpublished = new Set(entries.filter((entry) => !isLive(entry)).map((entry) => childText(entry, "id")));
  for (const [i, entry] of entries.entries()) {
    const field = (name: string): string => childText(entry, name);
    const [author] = childrenNamed(entry, "author");
    const post = {
      id: field("id"),
      content: field("content"),
      format: "html" as const,
      // The feed does not give the blog's address, but each id holds its number.
      blog: options.blog ?? /blog-\d+/.exec(field("id"))?.[0],
      author: childText(author, "name"),
      date: field("published") || field("blogger:created"),
    };
    const where = `${path}: entry ${i + 1}`;
    const label = COMMENT_LABELS.get(statusOf(entry));
    const isComment = field("blogger:type") === "COMMENT" && COMMENT_LABELS.has(statusOf(entry));
    // Moderators delete spam, and it is still what training needs.
    const isGone = field("blogger:trashed") !== "" || unpublished.has(field("blogger:parent") || "none");
    if (isComment && (label === "spam" || !isGone))
      yield exportedRow({ ...post, type: "comment", authorUrl: childText(author, "uri"), label }, where, options);
    else if (/^(?:POST|PAGE)$/.test(field("blogger:type")) && isLive(entry))
      yield exportedRow(
        { ...post, type: "blog-post", title: field("title"), url: field("blogger:filename"), label: options.label },
        where,
        options,
      );
    else yield LEFT_OUT;
  }
}

export const blogger: InputFormat = {
  matches: (input) => isXmlWith(input, "schemas.google.com/blogger/2018"),
  *read({ file }, options) {
    for (const feed of rootsOf(file.text(), "feed", file.path)) yield* entriesOfFeed(feed, file.path, options);
  },
};
