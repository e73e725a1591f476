// WordPress's WXR and Disqus's export.
import { DomUtils, parseDocument } from "htmlparser2";
import { InputError } from "../errors.ts";
import type { Entry } from "./options.ts";

type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;

const all = (parent: Element | undefined, name: string): Element[] =>
  DomUtils.getElementsByTagName(name, parent?.children ?? [], false);
const textOf = (parent: Element | undefined, name: string): string =>
  DomUtils.textContent(all(parent, name).slice(0, 1)).trim();

/** The parser forgives a file that stops half way, so that is checked here. */
function rootOf(text: string, name: string, path: string): Element {
  if (!text.includes(`</${name}>`)) throw new InputError(`${path}: the file stops before </${name}>. Export it again.`);
  return DomUtils.getElementsByTagName(name, parseDocument(text, { xmlMode: true }).children, false)[0];
}

const COMMENT_FIELDS = ["id", "content", "author", "author_url", "date_gmt", "approved", "type"];

export function wxrEntries(text: string, path: string): Entry[] {
  // Old WordPress versions did not escape a "]]>" inside a post.
  const mended = text.replace(/\]\]>(?!\s*<)/g, "]]]]><![CDATA[>");
  const [channel] = all(rootOf(mended, "rss", path), "channel");
  const blog = textOf(channel, "wp:base_blog_url") || textOf(channel, "link");
  return all(channel, "item").flatMap((item, i) => {
    const where = `${path}: item ${i + 1}`;
    const of = (name: string): string => textOf(item, name);
    // Comments on a post that is not public are not public either. An attachment's are, and it has the status "inherit".
    const access = {
      post_status: of("wp:status").replace("inherit", "publish") || "publish",
      post_password: of("wp:post_password"),
    };
    const post = {
      ...access,
      blog,
      id: of("wp:post_id") && `post-${of("wp:post_id")}`,
      title: of("title"),
      post_content: of("content:encoded"),
      url: of("link"),
      author: of("dc:creator"),
      date: of("wp:post_date_gmt"),
      type: /^(?:attachment|nav_menu_item|revision|custom_css|wp_\w+)$/.test(of("wp:post_type"))
        ? of("wp:post_type")
        : "blog-post",
    };
    const comments = all(item, "wp:comment").map((comment) => ({
      ...access,
      ...Object.fromEntries(
        COMMENT_FIELDS.map((field) => [`comment_${field}`, textOf(comment, `wp:comment_${field}`)]),
      ),
      blog,
      id: `comment-${textOf(comment, "wp:comment_id")}`,
      user_id: textOf(comment, "wp:comment_user_id"),
    }));
    return [post, ...comments].map((record) => ({ record, where }));
  });
}

export function disqusEntries(text: string, path: string): Entry[] {
  const root = rootOf(text, "disqus", path);
  const threads = new Map(all(root, "thread").map((thread) => [thread.attribs["dsq:id"], thread]));
  return all(root, "post").map((post, i) => {
    const thread = threads.get(all(post, "thread")[0]?.attribs["dsq:id"]);
    const [author] = all(post, "author");
    const isSpam = textOf(post, "isSpam") === "true";
    const record = {
      id: post.attribs["dsq:id"],
      type: "comment",
      format: "html",
      content: textOf(post, "message"),
      date: textOf(post, "createdAt"),
      blog: textOf(thread, "forum"),
      url: textOf(thread, "link"),
      author: textOf(author, "name"),
      authorId: textOf(author, "isAnonymous") === "true" ? "" : textOf(author, "username"),
      label: isSpam ? "spam" : textOf(post, "isApproved") === "false" ? "pending" : "ham",
      status: textOf(post, "isDeleted") === "true" ? "deleted" : "",
    };
    return { record, where: `${path}: post ${i + 1}` };
  });
}
