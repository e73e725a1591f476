// Files that hold one post each: mail, HTML, Markdown or text.
import { extname } from "node:path";
import PostalMime from "postal-mime";
import type { Post } from "../../shared/post.ts";
import type { TextFile } from "./text.ts";

const HEADER_BLOCK = /^(?:From \S.*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2}/;
const MAIL_HEADER = /^(?:from|received|return-path|message-id|subject|mime-version):/im;
const FRONT_MATTER = /^---\n[\s\S]*?\n---/;
const MBOX_SEPARATOR = /(?<=\n\r?\n)(?=From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:)/;

function isMail({ bytes, path }: TextFile): boolean {
  const start = bytes.toString("latin1", 0, 8192);
  return (
    extname(path).toLowerCase() === ".eml" ||
    (HEADER_BLOCK.test(start) && MAIL_HEADER.test(start.split(/\n(?:-----)?\r?\n/)[0]))
  );
}

/** Subjects and bodies only: a blog post has no mail headers to learn from. */
async function readMail({ bytes }: TextFile, id: string): Promise<Post[]> {
  const mailbox = bytes.toString("latin1");
  const messages = mailbox.startsWith("From ") ? mailbox.split(MBOX_SEPARATOR) : [mailbox];
  const posts: Post[] = [];
  for (const [i, message] of messages.entries()) {
    const { subject, html, text, date } = await PostalMime.parse(Buffer.from(message, "latin1"));
    posts.push({
      id: messages.length > 1 ? `${id}#${i + 1}` : id,
      title: subject,
      content: html ?? text ?? "",
      date,
    });
  }
  return posts;
}

/** A .txt file may be a post or an export, so it is not one for certain. */
export function isDocument(file: TextFile): boolean {
  return /\.(?:md|html?|mbox)$/i.test(file.path) || isMail(file);
}

export async function readDocument(file: TextFile, id: string): Promise<Post[]> {
  if (isMail(file)) return readMail(file, id);
  const content = file.text();
  const isDraft = /^(?:draft: *true|published: *false)/m.test(FRONT_MATTER.exec(content)?.[0] ?? "");
  return isDraft ? [] : [{ id, content, format: /\.html?$/i.test(file.path) ? "html" : undefined }];
}
