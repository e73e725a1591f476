import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import type { Attributes } from "./attributes.ts";
import { noAttributes } from "./attributes.ts";
import { ANY_SCREEN } from "./css/parse.ts";
import { type ElementKind, elementKind, KNOWN_ELEMENTS } from "./elements.ts";
import { slicesOf } from "./parts.ts";
import type { TagHandler } from "./tags.ts";
import { findTags } from "./tags.ts";
import { hostOf } from "./url.ts";

/** A script or a style; the settings of an embed or a form; markup that is not shown and may lead somewhere; or any other. */
export type UnrenderedKind = "program" | "widget" | "address" | "text";

export interface HtmlHandler {
  readonly inHiddenElement?: boolean;
  addText?(text: string): void;
  /** Text that a browser takes for markup. */
  addUnrendered?(text: string, kind: UnrenderedKind): void;
  addStyleSheet?(css: string): void;
  openElement?(kind: ElementKind, attributes: Attributes): void;
  closeElement?(name: string): void;
  finish?(): void;
}

/** The engine finds a property faster by a name from here than by one cut from the source. */
const ATTRIBUTE_NAMES = new Map(
  (Object.keys(noAttributes()) as (keyof Attributes)[])
    .filter((name) => name !== "target")
    .map((name) => [name as string, name]),
);
const ADDRESS_IN_BRACKETS = /@|^(?:https?|ftp|mailto|url):|^www\./;
const WIDGET = /^<(?:script|iframe|form|input|button|textarea)\b|\sdata-/i;
const LEADS_ELSEWHERE = /^<(?:meta|base|object)\b|\sxlink:href/i;
/** A tag with no dot, entity, foreign letter or three items in a row has neither an address nor a sentence. */
const MAY_SAY_SOMETHING = /[.&]|[^\t-~]|\s[^\s="]+\s+[^\s="]/;
/** A shorter text holds neither a sentence nor an address. */
const MIN_UNRENDERED_LENGTH = 6;
/** Browsers take longer ones, but only for data. */
const MAX_VALUE_LENGTH = 100_000;

const NOWHERE: readonly number[] = [0, 0];

export interface HtmlOptions {
  /** Otherwise angle brackets that are more likely prose (`List<String>`, `a<b && c>d`) stay text. */
  isHtml: boolean;
  /** The host may escape or strip markup, and so show what is in it. */
  mayShowMarkup: boolean;
}

export function readHtml(source: string, options: HtmlOptions, handler: HtmlHandler): void {
  const reader = new HtmlReader(source, options, handler);
  findTags(source, reader);
  reader.finish();
}

const decoded = (text: string): string => (text.includes("&") ? decodeHTML(text) : text);

class HtmlReader implements TagHandler {
  private readonly source: string;
  private readonly handler: HtmlHandler;
  private readonly mayShowMarkup: boolean;
  private isHtml: boolean;
  /** Everything before this offset has been dealt with. */
  private consumed = 0;
  private tagStart = 0;
  private kind: ElementKind = elementKind("");
  private isKnown = false;
  private attributes: Attributes = noAttributes();
  private hasValues = false;
  private hasOddName = false;
  private attribute: keyof Attributes | "alt" | undefined;
  /** Where these two values lie, as [start, end). */
  private target = NOWHERE;
  private alt = NOWHERE;
  private program: string | undefined;

  constructor(source: string, { isHtml, mayShowMarkup }: HtmlOptions, handler: HtmlHandler) {
    this.source = source;
    this.isHtml = isHtml;
    this.mayShowMarkup = mayShowMarkup;
    this.handler = handler;
  }

  private flushText(end: number): void {
    if (end <= this.consumed) return;
    if (this.handler.addText)
      for (const text of slicesOf(this.source.slice(this.consumed, end))) this.handler.addText(decoded(text));
    this.consumed = end;
  }

  private skip(start: number, end: number): void {
    this.flushText(start);
    this.consumed = end;
  }

  private unrendered(start: number, end: number, kind: UnrenderedKind = "text", isShown = this.mayShowMarkup): void {
    if (!isShown || end - start < MIN_UNRENDERED_LENGTH || !this.handler.addUnrendered) return;
    for (const text of slicesOf(this.source.slice(start, end))) this.handler.addUnrendered(decoded(text), kind);
  }

  startTag(start: number, end: number): void {
    const name = this.source.slice(start, end).toLowerCase();
    const known = KNOWN_ELEMENTS.get(name);
    this.kind = known ?? elementKind(name);
    this.isKnown = known !== undefined;
    this.tagStart = start - 1;
    this.attributes = noAttributes();
    this.hasValues = false;
    this.hasOddName = false;
    this.target = NOWHERE;
    this.alt = NOWHERE;
  }

  attributeName(start: number, end: number): void {
    const name = this.source.slice(start, end).toLowerCase();
    if (name.charCodeAt(0) < 97 || name.charCodeAt(0) > 122) this.hasOddName = true;
    const key = name === this.kind.target ? "target" : ATTRIBUTE_NAMES.get(name);
    // Browsers keep the first of two attributes with one name.
    this.attribute = key && this.attributes[key] === undefined ? key : undefined;
    if (this.attribute) this.attributes[this.attribute] = "";
    else if (name === "alt" && this.alt[1] === 0) this.attribute = name;
  }

  attributeValue(start: number, end: number): void {
    this.hasValues = true;
    const { attribute } = this;
    if (attribute === "alt" || attribute === "target") this[attribute] = [start, end];
    if (!attribute || attribute === "alt") return;
    const value = this.source.slice(start, Math.min(end, start + MAX_VALUE_LENGTH));
    this.attributes[attribute] = value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  endTag(end: number): void {
    const { kind, handler, isKnown: known } = this;
    if (!known && ADDRESS_IN_BRACKETS.test(kind.name)) return;
    if (!this.isHtml && !this.hasValues && (!known || this.hasOddName)) return;
    this.skip(this.tagStart, end + 1);
    handler.openElement?.(kind, this.attributes);
    if (handler.addUnrendered) this.readInsideTag(known, end);
    if (kind.program) this.program = kind.name;
    if (known && !handler.inHiddenElement) this.isHtml = true;
  }

  /** Even a browser shows `alt`, where a picture is missing. A link's own address is read as a link. */
  private readInsideTag(known: boolean, end: number): void {
    const { target, alt, attributes, tagStart } = this;
    const start = tagStart + 1 + (known ? this.kind.name.length : 0);
    if (end - start < MIN_UNRENDERED_LENGTH) return;
    const tag = this.source.slice(tagStart, end);
    if (this.mayShowMarkup && !MAY_SAY_SOMETHING.test(tag)) return;
    if (!this.mayShowMarkup) {
      this.unrendered(alt[0], alt[1], "text", true);
      this.unrendered(start, end, "address", LEADS_ELSEWHERE.test(tag));
      return;
    }
    const kind = known && WIDGET.test(tag) ? "widget" : "text";
    if (attributes.target && !attributes.target.includes(" ") && hostOf(attributes.target)) {
      this.unrendered(start, target[0], kind);
      this.unrendered(target[1], end, kind);
    } else this.unrendered(start, end, kind);
  }

  closingTag(start: number, end: number): void {
    const { source } = this;
    const tagStart = source[start - 2] === "<" ? start - 2 : source.lastIndexOf("<", start);
    const tagEnd = source[end] === ">" ? end : source.indexOf(">", end);
    if (this.program === "style" && ANY_SCREEN.test(this.attributes.media ?? ""))
      this.handler.addStyleSheet?.(this.source.slice(this.consumed, tagStart));
    if (this.program) {
      this.unrendered(this.consumed, tagStart, "program");
      this.consumed = tagStart;
    }
    this.program = undefined;
    this.skip(tagStart, tagEnd < 0 ? end : tagEnd + 1);
    const name = this.source.slice(start, end).toLowerCase();
    const known = KNOWN_ELEMENTS.get(name);
    this.unrendered(known ? end : start, tagEnd < 0 ? end : tagEnd);
    this.handler.closeElement?.(known?.name ?? name);
  }

  /** A browser shows nothing of comments, declarations and processing instructions. */
  comment(start: number, end: number, closerLength: number): void {
    this.skip(this.source.lastIndexOf("<", start - 1), end + 1);
    // WordPress keeps a block's settings in a comment.
    this.unrendered(start, end - closerLength, this.source.startsWith(" wp:", start) ? "widget" : "text");
  }

  /** What an unclosed tag, comment or script would swallow is kept as text: sanitisers show it. */
  finish(): void {
    if (this.program) this.handler.closeElement?.(this.program);
    this.flushText(this.source.length);
    this.handler.finish?.();
  }
}
