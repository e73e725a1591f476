import type { Format, Post } from "../post/post.ts";
import { bbcodeToHtml } from "./bbcode.ts";
import { Cascade } from "./css/cascade.ts";
import type { HtmlOptions } from "./html.ts";
import { readHtml } from "./html.ts";
import { markdownToHtml } from "./markdown/markdown.ts";
import { Page } from "./page.ts";
import { PartWriter, slicesOf } from "./parts.ts";
import type { Piece } from "./piece.ts";
import { MARKUP, piece, TITLE, UNRENDERED } from "./piece.ts";
import { hostOf } from "./url.ts";

type Write = (piece: Piece) => void;

const MAYBE_HTML: HtmlOptions = { isHtml: false, mayShowMarkup: true };
/** Past this many, a host may be given twice. */
const MAX_HOSTS_KEPT = 10_000;

function writeText(text: string, write: Write): void {
  for (const slice of slicesOf(text)) write(piece(slice, 0));
}

function writeHtml(html: string, options: HtmlOptions, write: Write): void {
  const cascade = new Cascade();
  // A style sheet applies to the elements before it too.
  if (/<style/i.test(html)) readHtml(html, options, { addStyleSheet: (css) => cascade.addSheet(css) });
  readHtml(html, options, new Page(write, cascade));
}

/** Every format is understood. What Markdown or BBCode takes for its own may be a link to a host that renders only HTML. */
function writeUndeclared(content: string, write: Write): void {
  const html = bbcodeToHtml(markdownToHtml(content, false), false);
  if (html === content || !/(?:href|src|action)\s*=/i.test(content)) {
    writeHtml(html, MAYBE_HTML, write);
    return;
  }
  const linked = new Set<string>();
  writeHtml(html, MAYBE_HTML, (written) => {
    if (written.link && linked.size < MAX_HOSTS_KEPT) linked.add(written.link.host);
    write(written);
  });
  readHtml(content, MAYBE_HTML, {
    openElement(kind, { target: url = "" }) {
      const host = hostOf(url);
      if (!host || linked.has(host)) return;
      if (kind.target === "href") write(piece(kind.name, MARKUP, { url, host, anchor: "", hidden: false }));
      else write(piece("", UNRENDERED, undefined, host));
    },
  });
}

function writeContent(content: string, format: Format | undefined, write: Write): void {
  if (format === "text") writeText(content, write);
  else if (format === "html") writeHtml(content, { isHtml: true, mayShowMarkup: false }, write);
  else if (format === "markdown") writeHtml(markdownToHtml(content, true), MAYBE_HTML, write);
  else if (format === "bbcode") writeHtml(bbcodeToHtml(content, true), { isHtml: true, mayShowMarkup: true }, write);
  else writeUndeclared(content, write);
}

/** The title, a line break and the content, as a reader's browser would lay them out. Nearly every post is one part. */
export function render({ title, content, format }: Post, emit: (part: Piece[]) => void): void {
  const parts = new PartWriter(emit);
  if (title) {
    const write: Write = (written) => {
      written.flags |= TITLE;
      parts.add(written);
    };
    if (format === "text") writeText(title, write);
    else writeHtml(title, MAYBE_HTML, write);
    write(piece("\n", 0));
  }
  writeContent(content, format, (written) => parts.add(written));
  parts.finish();
}
