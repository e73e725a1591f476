import { decodeHTML } from "entities/decode";
import { codeElement, quoteAttribute, unrenderedElement } from "../escape.ts";
import { Rewriter } from "../rewrite.ts";
import { hostOf } from "../url.ts";
import type { Definitions } from "./definitions.ts";
import { DESTINATION, GAP, TITLE, urlOf } from "./definitions.ts";

const MARK = /\\[!-~]|<|`+|\*\*|!?\[|\]|\n(?=[ \t\r]{0,99}\n)/g;
const ATTRIBUTE = String.raw`\s{1,99}[a-z_:][\w.:-]{0,99}(?:\s?=\s?(?:"[^"<]*"|'[^'<]*'|[^\s"'=<>\x60]+))?`;
/** Nothing in these is Markdown. */
const TAG = new RegExp(
  String.raw`<code[^<>]{0,20}>[^<]*</code>|<!-- [^<>[]*-->|</?[a-z][a-z0-9-]*(?:${ATTRIBUTE}){0,50}\s{0,9}/?>|<[a-z][a-z0-9+.-]{1,31}:[^\s<>]*>`,
  "iy",
);
const TARGET = new RegExp(String.raw`\(${GAP}(${DESTINATION})?(?:(?=\s)${GAP}(${TITLE}))?${GAP}\)`, "y");
const LABEL = /\[((?:[^[\]\\]|\\.){0,999})\]/y;
const BOLD = /([^*\s][^*\n]{0,300})\*\*/y;
const TICKS_OR_LINE_END = /`+|\n|$/g;
const HTML_LINE = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)*<(?!code|!-- )/;
const BEFORE_ANY_LINK = /^<[/!?]?[a-z-][^<>]*[\]<]/i;
const BEFORE_INLINE_LINK = /^<\/?[a-z][^<>]*\]\(/i;
const MAX_LABEL_LENGTH = 999;
const MAX_OPEN_BRACKETS = 1000;
/** Past this many, only links to other sites are converted, so that the HTML stays about as long as the post. */
const MAX_EDITS = 40_000;
/** A long address that is referred to again and again is cut to this. */
const MAX_REPEATED_URL = 100;

type Edit = [start: number, end: number, html: string];

export function convertInline(source: string, declared: boolean, definitions: Definitions): string {
  return new InlineReader(source, declared, definitions).read();
}

function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

/** CommonMark's pass over a paragraph: code and tags bind first, and each `]` closes the nearest `[`. */
class InlineReader {
  private readonly source: string;
  private readonly declared: boolean;
  private readonly definitions: Definitions;
  private readonly rewriter: Rewriter;
  /** Not yet written, since a link around them may still close. */
  private edits: Edit[] = [];
  private editsLeft = MAX_EDITS;
  private brackets: { start: number; isImage: boolean }[] = [];
  /** A link holds no link, so a `[` before here opens none. */
  private lastLinkStart = -1;
  private boldEnd = -1;
  /** Before here, backticks are taken for text. */
  private noCodeBefore = 0;

  constructor(source: string, declared: boolean, definitions: Definitions) {
    this.source = source;
    this.declared = declared;
    this.definitions = definitions;
    this.rewriter = new Rewriter(source);
  }

  read(): string {
    for (let mark = matchAt(MARK, this.source, 0); mark; ) {
      const next = this.readMark(mark[0], mark.index);
      if (this.brackets.length === 0 || this.edits.length > MAX_EDITS) this.flush();
      mark = matchAt(MARK, this.source, next || mark.index + mark[0].length);
    }
    this.flush();
    return this.rewriter.finish();
  }

  /** Returns where to go on, or 0 for just after the mark. */
  private readMark(mark: string, at: number): number {
    if (mark === "]") return this.closeBracket(at);
    if (mark === "**") return this.readBold(at);
    if (mark === "<") return this.readTag(at);
    if (mark === "\\<") return this.keepAsText(at + 1);
    if (mark[0] === "`") return this.readCode(at, mark.length);
    if (mark === "\n") this.brackets = [];
    else if (mark[0] !== "\\") {
      if (this.brackets.length === MAX_OPEN_BRACKETS) this.brackets.splice(0, MAX_OPEN_BRACKETS / 2);
      this.brackets.push({ start: at, isImage: mark === "![" });
    }
    return 0;
  }

  private edit(start: number, end: number, html: string): void {
    this.edits.push([start, end, html]);
    this.editsLeft--;
  }

  private flush(): void {
    if (this.edits.length === 0) return;
    for (const edit of this.edits.sort((a, b) => a[0] - b[0])) this.rewriter.replace(...edit);
    this.edits = [];
    this.brackets = [];
  }

  /** No code is taken in what is left of the paragraph. */
  private stopCode(at: number): void {
    this.noCodeBefore = matchAt(/\n[ \t\r]*\n|$/g, this.source, at)?.index ?? 0;
  }

  private readTag(at: number): number {
    const { source } = this;
    // A line that starts with a tag may be an HTML block, where backticks are text.
    if (this.declared && at >= this.noCodeBefore) {
      const before = source.slice(Math.max(0, at - 40), at);
      if (HTML_LINE.test(before.slice(before.lastIndexOf("\n") + 1) + source.substr(at, 5))) this.stopCode(at);
    }
    const tag = matchAt(TAG, source, at);
    if (tag) return at + tag[0].length;
    return this.keepAsText(at);
  }

  /** A `<` that is text to Markdown must not open a tag that swallows a link after it. */
  private keepAsText(at: number): number {
    const swallows = (this.declared ? BEFORE_ANY_LINK : BEFORE_INLINE_LINK).test(this.source.substr(at, 2000));
    if (swallows && this.editsLeft > 0) this.edit(at, at + 1, "&lt;");
    return 0;
  }

  private readCode(at: number, ticks: number): number {
    const { source, declared } = this;
    // A backtick before a closing bracket is the eyebrow of a kaomoji.
    if (at < this.noCodeBefore || this.editsLeft <= 0 || (!declared && (ticks > 2 || /[)）]/.test(source[at + ticks]))))
      return 0;
    let close = matchAt(TICKS_OR_LINE_END, source, at + ticks) as RegExpExecArray;
    while (declared && close[0][0] === "`" && close[0].length !== ticks)
      close = matchAt(TICKS_OR_LINE_END, source, close.index + close[0].length) as RegExpExecArray;
    if (close[0][0] !== "`" || close[0].length !== ticks) {
      // It may close on a later line, or a new block may start there.
      if (declared) this.stopCode(at);
      return 0;
    }
    this.edit(at, close.index + ticks, codeElement(source.slice(at + ticks, close.index), declared));
    return close.index + ticks;
  }

  private readBold(at: number): number {
    if (at === this.boldEnd) this.edit(at, at + 2, "</strong>");
    else if (this.editsLeft > 0 && matchAt(BOLD, this.source, at + 2)) {
      this.edit(at, at + 2, "<strong>");
      this.boldEnd = BOLD.lastIndex - 2;
    } else return at + 1;
    return 0;
  }

  /** What follows the `]` at `at`, if it makes a link. */
  private targetAt(at: number, textStart: number): { url: string; unshown: string; end: number } | undefined {
    const { source, definitions } = this;
    const inline = matchAt(TARGET, source, at + 1);
    if (inline) return { url: urlOf(inline[1] ?? ""), unshown: inline[2]?.slice(1, -1) ?? "", end: TARGET.lastIndex };
    const label = matchAt(LABEL, source, at + 1);
    const name = label?.[1] || (at - textStart <= MAX_LABEL_LENGTH ? source.slice(textStart, at) : "");
    const url = definitions.urlFor(name);
    const isFirstUse = url !== undefined && definitions.unused.delete(url);
    if (url === undefined || (!isFirstUse && this.editsLeft <= 0)) return undefined;
    return {
      url: isFirstUse ? url : url.slice(0, MAX_REPEATED_URL),
      unshown: "",
      end: at + 1 + (label?.[0].length ?? 0),
    };
  }

  /** A renderer may pair the brackets otherwise, so rules are told of the host all the same. */
  private noteStrayTarget(at: number): number {
    const destination = this.editsLeft > 0 ? matchAt(TARGET, this.source, at + 1)?.[1] : undefined;
    const host = destination && hostOf(decodeHTML(urlOf(destination)));
    if (host) this.edit(at, at, unrenderedElement(`http://${host}`));
    return 0;
  }

  private closeBracket(at: number): number {
    const opening = this.brackets.pop();
    if (!opening || (!opening.isImage && opening.start < this.lastLinkStart)) return this.noteStrayTarget(at);
    const { start, isImage } = opening;
    const textStart = start + (isImage ? 2 : 1);
    const target = this.targetAt(at, textStart);
    if (!target || (this.editsLeft <= 0 && !target.url.includes("&") && !hostOf(target.url))) return 0;
    const [url, unshown] = [quoteAttribute(target.url), unrenderedElement(target.unshown)];
    if (isImage) {
      while (this.edits.length > 0 && this.edits[this.edits.length - 1][0] > start) this.edits.pop();
      // An image in an image's text is rare, and each would copy the text again.
      this.brackets = this.brackets.filter((outer) => !outer.isImage);
      this.edit(start, target.end, `<img src=${url}>${unrenderedElement(this.source.slice(textStart, at))}${unshown}`);
    } else {
      this.edit(start, textStart, `<a href=${url}>`);
      this.edit(at, target.end, `</a>${unshown}`);
      this.lastLinkStart = start;
    }
    return target.end;
  }
}
