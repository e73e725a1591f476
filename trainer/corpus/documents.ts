// Files that hold one post each: mail, HTML, Markdown or text.
import { extname } from "node:path";
import PostalMime from "postal-mime";
import type { Post } from "../../shared/post.ts";
import { decodeText } from "./text.ts";

const HEADER_BLOCK = /^(?:From \S.*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2}/;
const MAIL_HEADER = /^(?:from|received|return-path|message-id|subject|mime-version):/im;
const MBOX_SEPARATOR = /(?<=\n\r?\n)(?=From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:)/;

function isMail(bytes: Buffer, path: string): boolean {
  const start = bytes.toString("latin1", 0, 8192);
  return extname(path).toLowerCase() === ".eml" || (HEADER_BLOCK.test(start) && MAIL_HEADER.test(start));
}

/** Subjects and bodies only: a blog post has no mail headers to learn from. */
async function readMail(bytes: Buffer, path: string): Promise<Post[]> {
  const mailbox = bytes.toString("latin1");
  const messages = mailbox.startsWith("From ") ? mailbox.split(MBOX_SEPARATOR) : [mailbox];
  const posts: Post[] = [];
  for (const [i, message] of messages.entries()) {
    const { subject, html, text, date } = await PostalMime.parse(Buffer.from(message, "latin1"));
    posts.push({
      id: messages.length > 1 ? `${path}#${i + 1}` : path,
      title: subject,
      content: html ?? text ?? "",
      date,
    });
  }
  return posts;
}

export async function readDocument(bytes: Buffer, path: string, encoding?: string): Promise<Post[]> {
  if (isMail(bytes, path)) return readMail(bytes, path);
  const content = decodeText(bytes, path, encoding).replace(/\r\n?/g, "\n");
  return [{ id: path, content, format: /\.html?$/i.test(path) ? "html" : undefined }];
}
