import { extname } from "node:path";
import PostalMime from "postal-mime";
import type { TextFile } from "../../base/text-file.ts";
import { documentRow } from "./documents.ts";
import type { InputFormat } from "./format.ts";

const HEADER_BLOCK = /^(?:From \S.*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2}/;
const MAIL_HEADER = /^(?:from|received|return-path|message-id|subject|mime-version):/im;
const MBOX_SEPARATOR = /(?<=\n\r?\n)(?=From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:)/;

function isMail({ bytes, path }: TextFile): boolean {
  const start = bytes.toString("latin1", 0, 8192);
  return (
    extname(path).toLowerCase() === ".eml" ||
    (HEADER_BLOCK.test(start) && MAIL_HEADER.test(start.split(/\n(?:-----)?\r?\n/)[0]))
  );
}

/** Subjects and bodies only: a blog post has no mail headers to learn from. */
export const mail: InputFormat = {
  matches: ({ file }) => isMail(file),
  async *read(input, options) {
    const mailbox = input.file.bytes.toString("latin1");
    const messages = mailbox.startsWith("From ") ? mailbox.split(MBOX_SEPARATOR) : [mailbox];
    for (const [i, message] of messages.entries()) {
      const { subject, html, text, date } = await PostalMime.parse(Buffer.from(message, "latin1"));
      const post = { title: subject, content: html ?? text ?? "", date };
      yield documentRow(post, input, options, messages.length > 1 ? `#${i + 1}` : "");
    }
  },
};
