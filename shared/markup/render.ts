import { MARKUP, TITLE, UNRENDERED } from "../base/text-flags.ts";
import type { Format, Post } from "../post/post.ts";
import { bbcodeToHtml } from "./bbcode.ts";
import { Cascade } from "./css/cascade.ts";
import type { HtmlOptions } from "./html.ts";
import { readHtml } from "./html.ts";
import { markdownToHtml } from "./markdown/markdown.ts";
import type { AddressReader } from "./page.ts";
import { Page } from "./page.ts";
import { PartWriter, slicesOf } from "./parts.ts";
import type { Piece } from "./piece.ts";
import { piece } from "./piece.ts";
import { hostOf } from "./url.ts";

type Write = (piece: Piece) => void;
type WriteHtml = (html: string, options: HtmlOptions, write: Write) => void;

const MAYBE_HTML: HtmlOptions = { isHtml: false, mayShowMarkup: true };
/** Past this many, a host may be given twice. */
const MAX_HOSTS_KEPT = 10_000;

function writeText(text: string, write: Write): void {
  for (const slice of slicesOf(text)) write(piece(slice, 0));
}

/** As far as its last style sheet. */
function withStyleSheets(html: string): string {
  let end = 0;
  for (const { 1: slash, index } of html.matchAll(/<(\/)?style/gi))
    end = slash ? index + "</style>".length : html.length;
  return html.slice(0, end);
}

const htmlWriter =
  (addressesIn: AddressReader): WriteHtml =>
  (html, options, write) => {
    const cascade = new Cascade();
    // A style sheet applies to the elements before it too.
    if (html.includes("<") && /<style/i.test(html))
      readHtml(withStyleSheets(html), options, { addStyleSheet: (css) => cascade.addSheet(css) });
    readHtml(html, options, new Page(write, cascade, addressesIn));
  };

function writeTitle(title: string, format: Format | undefined, write: Write, writeHtml: WriteHtml): void {
  const flagged: Write = (written) => {
    written.flags |= TITLE;
    write(written);
  };
  if (format === "text") writeText(title, flagged);
  else writeHtml(title, MAYBE_HTML, flagged);
  flagged(piece("\n", 0));
}

/** Every format is understood. What Markdown or BBCode takes for its own may be a link to a host that renders only HTML. */
function writeUndeclared(content: string, html: string, write: Write, writeHtml: WriteHtml): void {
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
      else write(piece("", UNRENDERED, undefined, host, url));
    },
  });
}

function toHtml({ content, format }: Post): string {
  if (format === "markdown") return markdownToHtml(content, true);
  if (format === "bbcode") return bbcodeToHtml(content, true);
  return format ? content : bbcodeToHtml(markdownToHtml(content, false), false);
}

/** Hands on the title, a line break and the content, as a reader's browser would lay them out. Nearly every post is one part. */
export type Render = (emit: (part: Piece[]) => void) => void;

export function renderer(post: Post, addressesIn: AddressReader): Render {
  const writeHtml = htmlWriter(addressesIn);
  const { title, content, format } = post;
  const html = toHtml(post);
  return (emit) => {
    const parts = new PartWriter(emit);
    const write: Write = (written) => parts.add(written);
    if (title) writeTitle(title, format, write, writeHtml);
    if (!format) writeUndeclared(content, html, write, writeHtml);
    else if (format === "text") writeText(content, write);
    else writeHtml(html, { isHtml: format !== "markdown", mayShowMarkup: format !== "html" }, write);
    parts.finish();
  };
}
