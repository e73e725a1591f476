import { codeElement, unrenderedElement } from "../escape.ts";
import { Rewriter } from "../rewrite.ts";
import type { Definitions } from "./definitions.ts";
import { DESTINATION, GAP, TITLE, urlOf } from "./definitions.ts";

/** Indentation, and the marks of quotes and list items. */
const PREFIX = String.raw`(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t]){0,12}`;
const FENCE = new RegExp(String.raw`^(${PREFIX})(\x60{3,}(?=[^\x60]*$)|~{3,})(.*)$`, "s");
const DEFINITION = new RegExp(
  String.raw`${PREFIX}\[((?:[^[\]\\]|\\.){1,999})\]:${GAP}(${DESTINATION})(?:[ \t]{1,99}(${TITLE}))?[ \t]{0,99}(?=[\r\n]|$)`,
  "y",
);
const INDENTED = /^(?: {4}| {0,3}\t)/;
const LIST_OR_HTML = /^(?:\s|[-*+](?:\s|$)|\d{1,9}[.)](?:\s|$)|<)/;
const HTML_START = new RegExp(`^${PREFIX}<[a-z/!?]`, "i");
/** These HTML blocks go on past a blank line. */
const LONG_HTML_START = /<(?:pre|script|style|textarea|[!?])/i;
const LONG_HTML_END = /<\/(?:pre|script|style|textarea)>|[-?\]]>/i;
/** More than any article has. Past it, code stays text. */
const MAX_CODE_BLOCKS = 10_000;

interface Fence {
  marker: string;
  /** What each of its lines must start with. */
  prefix: string;
  info: string;
  start: number;
  codeStart: number;
}

/** Turns fenced and indented code into HTML, and takes the definitions out. */
export function convertBlocks(source: string, declared: boolean, definitions: Definitions): string {
  const reader = new BlockReader(source, declared, definitions);
  const next = (mark: string, from: number): number => {
    const found = source.indexOf(mark, from);
    return found < 0 ? source.length : found;
  };
  for (let start = 0, nextFeed = -1, nextReturn = -1; start < source.length; ) {
    if (nextFeed < start) nextFeed = next("\n", start);
    if (nextReturn < start) nextReturn = next("\r", start);
    const end = Math.min(nextFeed, nextReturn);
    const after = nextFeed === nextReturn + 1 ? end + 2 : end + 1;
    start = reader.readLine(start, end, Math.min(after, source.length));
  }
  return reader.finish();
}

class BlockReader {
  private readonly source: string;
  private readonly declared: boolean;
  private readonly definitions: Definitions;
  private readonly rewriter: Rewriter;
  private fence: Fence | undefined;
  private afterBlank = true;
  private inContainer = false;
  private html: "short" | "long" | undefined;
  private codeBlocksLeft = MAX_CODE_BLOCKS;

  constructor(source: string, declared: boolean, definitions: Definitions) {
    this.source = source;
    this.declared = declared;
    this.definitions = definitions;
    this.rewriter = new Rewriter(source);
  }

  /** Returns where to go on. */
  readLine(start: number, end: number, next: number): number {
    const line = this.source.slice(start, end);
    if (this.fence && this.continuesFence(this.fence, line, start, end)) return next;
    const mayBeCode = this.codeBlocksLeft > 0 && !this.html;
    const blank = !line.trim();
    if (this.declared && mayBeCode && this.afterBlank && !this.inContainer && !blank && INDENTED.test(line)) {
      this.writeCode(start, end, line, "");
      return next;
    }
    if (mayBeCode) this.openFence(line, start, next);
    // Whether this one opens depends on the tag above it, and so does which later ones do.
    else if (FENCE.test(line)) this.codeBlocksLeft = 0;
    if (this.declared) this.followHtml(line, blank);
    if (!blank) this.inContainer = LIST_OR_HTML.test(line) || (this.inContainer && !this.afterBlank);
    this.afterBlank = blank;
    return (!this.fence && line.includes("[") && this.takeDefinition(start)) || next;
  }

  finish(): string {
    const { fence, source } = this;
    if (fence && this.declared) this.writeCode(fence.start, source.length, source.slice(fence.codeStart), fence.info);
    return this.rewriter.finish();
  }

  private writeCode(start: number, end: number, code: string, info: string): void {
    this.rewriter.replace(start, end, unrenderedElement(info) + codeElement(code, this.declared));
    this.codeBlocksLeft--;
  }

  private openFence(line: string, start: number, codeStart: number): void {
    const fence = FENCE.exec(line);
    if (!fence) return;
    const [, before, marker, info] = fence;
    // Plain text uses long rows of tildes as rules.
    if (!this.declared && marker.length > 4) return;
    if (this.declared && !this.inContainer && INDENTED.test(line)) return;
    this.fence = { marker, prefix: before.replace(/[^\t>]/g, " "), info, start, codeStart };
  }

  /** False if the line has left the fence's quote or list item, and is to be read afresh. */
  private continuesFence(fence: Fence, line: string, start: number, end: number): boolean {
    const [, before, marker, info] = FENCE.exec(line) ?? [];
    const closes = marker?.startsWith(fence.marker) && !info.trim();
    const isInside = line.startsWith(fence.prefix) || line.trimEnd() === fence.prefix.trimEnd();
    const indented = closes && isInside ? before.slice(fence.prefix.length) : "";
    const isTooDeep = fence.prefix === "" ? !/^ {0,3}$/.test(indented) : /[^ ]| {4}/.test(indented);
    if (this.declared ? isInside && (!closes || isTooDeep) : !closes) return true;
    this.writeCode(fence.start, closes ? end : start, this.source.slice(fence.codeStart, start), fence.info);
    this.fence = undefined;
    // It takes the whole grammar of lists to tell whether the fence ends here, and so which later ones open.
    if (this.declared && (!isInside || (fence.prefix !== "" && indented !== ""))) this.codeBlocksLeft = 0;
    this.afterBlank = false;
    return Boolean(closes);
  }

  private followHtml(line: string, blank: boolean): void {
    if (!this.html && !this.fence && HTML_START.test(line)) this.html = "short";
    if (this.html && LONG_HTML_START.test(line)) this.html = "long";
    if (this.html === "long" && LONG_HTML_END.test(line)) this.html = "short";
    if (this.html === "short" && blank) this.html = undefined;
  }

  /** Where the definition at `start` ends, or 0. */
  private takeDefinition(start: number): number {
    DEFINITION.lastIndex = start;
    const [whole, label, destination, title = ""] = DEFINITION.exec(this.source) ?? [];
    if (!whole || !this.definitions.add(label, urlOf(destination))) return 0;
    // The line's end goes with it.
    const end = start + whole.length + (/^\r?\n?/.exec(this.source.substr(start + whole.length, 2))?.[0].length ?? 0);
    this.rewriter.replace(start, end, unrenderedElement(`${label} ${title.slice(1, -1)}`));
    return end;
  }
}
