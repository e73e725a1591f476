import { extname } from "node:path";
import PostalMime from "postal-mime";
import type { TextFile } from "../../base/text-file.ts";
import { documentRow } from "./documents.ts";
import type { InputFormat } from "./format.ts";

const TWO_HEADERS = String.raw`(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2}`;
const HEADER_BLOCK = new RegExp(String.raw`^(?:From .*\r?\n)?${TWO_HEADERS}`);
const MAIL_HEADER = /^(?:from|received|return-path|message-id|subject|mime-version):/im;
/** Programs differ in what follows "From " and in the empty line before it, so the headers after it tell it from a body's. */
const MBOX_SEPARATOR = new RegExp(
  String.raw`(?<=\n)(?:\xef\xbb\xbf)?(?=From (?:\S+ .*\d\d:\d\d.*\r?\n[\w-]+:|\S*[ \t]*\r?\n${TWO_HEADERS}))`,
);

/** Byte for byte, since each part of a message names its own encoding. */
function bytesAsText({ bytes }: TextFile, length?: number): string {
  return bytes.toString("latin1", 0, length).replace(/^(?:\xef\xbb\xbf)?[\r\n]*/, "");
}

function isMail(file: TextFile): boolean {
  const { path } = file;
  const start = bytesAsText(file, 8192);
  return (
    extname(path).toLowerCase() === ".eml" ||
    (extname(path).toLowerCase() === ".mbox" && start.startsWith("From ")) ||
    (HEADER_BLOCK.test(start) && MAIL_HEADER.test(start.split(/\n(?:-----)?\r?\n/)[0]))
  );
}

/** Subjects and bodies only: a blog post has no mail headers to learn from. */
export const mail: InputFormat = {
  matches: ({ file }) => isMail(file),
  async *read(input, options) {
    const mailbox = bytesAsText(input.file);
    // A mailbox puts ">" before a body's own "From ".
    const messages = mailbox.startsWith("From ")
      ? mailbox.split(MBOX_SEPARATOR).map((message) => message.replace(/^>(>*From )/gm, "$1"))
      : [mailbox];
    for (const [i, message] of messages.entries()) {
      const { subject, html, text, date } = await PostalMime.parse(Buffer.from(message, "latin1"));
      const post = { title: subject, content: html ?? text ?? "", date };
      yield documentRow(post, input, options, messages.length > 1 ? `#${i + 1}` : "");
    }
  },
};
