import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { type ElementKind, elementKind, KNOWN_ELEMENTS } from "./elements.ts";
import { type Attributes, Page } from "./page.ts";
import type { Piece } from "./piece.ts";

const READ_ATTRIBUTES = new Set(["style", "hidden", "class", "id", "color", "bgcolor", "width"]);
const ADDRESS_IN_BRACKETS = /@|^(?:https?|ftp|mailto|url):|^www\./;

/**
 * Appends the pieces of `source`. Unless the host `declared` it to be HTML, angle brackets that are
 * more likely prose (`List<String>`, `a<b && c>d`) stay text. htmlparser2's Parser is quadratic on deep nesting,
 * so its Tokenizer is used alone.
 */
export function readHtml(source: string, declared: boolean, pieces: Piece[]): void {
  const reader = new HtmlReader(source, declared, new Page(pieces));
  if (!source.includes("<")) {
    reader.onend();
    return;
  }
  const tokenizer = new Tokenizer({ decodeEntities: false }, reader);
  tokenizer.write(source);
  tokenizer.end();
}

class HtmlReader implements TokenizerCallbacks {
  private readonly source: string;
  private readonly page: Page;
  private isHtml: boolean;
  /** Everything before this offset has been dealt with. */
  private consumed = 0;
  private tagStart = 0;
  private kind: ElementKind = elementKind("");
  private attributes: Attributes = {};
  private hasValues = false;
  private hasOddName = false;
  private attribute: keyof Attributes | undefined;
  private program: string | undefined;

  constructor(source: string, declared: boolean, page: Page) {
    this.source = source;
    this.isHtml = declared;
    this.page = page;
  }

  private flushText(end: number): void {
    if (end <= this.consumed) return;
    const text = this.source.slice(this.consumed, end);
    this.page.addText(text.includes("&") ? decodeHTML(text) : text);
    this.consumed = end;
  }

  private skip(start: number, end: number): void {
    this.flushText(start);
    this.consumed = end;
  }

  onopentagname(start: number, end: number): void {
    const name = this.source.slice(start, end).toLowerCase();
    this.kind = KNOWN_ELEMENTS.get(name) ?? elementKind(name);
    this.tagStart = start - 1;
    this.attributes = {};
    this.hasValues = false;
    this.hasOddName = false;
  }

  onattribname(start: number, end: number): void {
    const name = this.source.slice(start, end).toLowerCase();
    if (name.charCodeAt(0) < 97 || name.charCodeAt(0) > 122) this.hasOddName = true;
    const key =
      name === this.kind.target ? "target" : READ_ATTRIBUTES.has(name) ? (name as keyof Attributes) : undefined;
    // Browsers keep the first of two attributes with one name.
    this.attribute = key && this.attributes[key] === undefined ? key : undefined;
    if (this.attribute) this.attributes[this.attribute] = "";
  }

  onattribdata(start: number, end: number): void {
    this.hasValues = true;
    if (!this.attribute) return;
    const value = this.source.slice(start, end);
    this.attributes[this.attribute] += value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  onopentagend(end: number): void {
    const { kind } = this;
    const known = KNOWN_ELEMENTS.has(kind.name);
    if (!known && ADDRESS_IN_BRACKETS.test(kind.name)) return;
    if (!this.isHtml && !this.hasValues && (!known || this.hasOddName)) return;
    this.skip(this.tagStart, end + 1);
    this.page.openElement(kind, this.attributes);
    if (kind.program) this.program = kind.name;
    if (known && !this.page.inHiddenElement) this.isHtml = true;
  }

  onselfclosingtag(end: number): void {
    this.onopentagend(end);
  }

  onclosetag(start: number, end: number): void {
    const tagStart = this.source.lastIndexOf("<", start);
    const tagEnd = this.source.indexOf(">", end);
    if (this.program === "style") this.page.addStyleSheet(this.source.slice(this.consumed, tagStart));
    if (this.program) this.consumed = tagStart;
    this.program = undefined;
    this.skip(tagStart, tagEnd < 0 ? end : tagEnd + 1);
    this.page.closeElement(this.source.slice(start, end).toLowerCase());
  }

  /** Comments, declarations and processing instructions show nothing. */
  oncomment(start: number, end: number): void {
    if (end < this.source.length) this.skip(this.source.lastIndexOf("<", start - 1), end + 1);
  }

  oncdata(start: number, end: number): void {
    this.oncomment(start, end);
  }

  ondeclaration(start: number, end: number): void {
    this.oncomment(start, end);
  }

  onprocessinginstruction(start: number, end: number): void {
    this.oncomment(start, end);
  }

  /** What an unclosed tag, comment or script would swallow is kept as text: sanitisers show it. */
  onend(): void {
    if (this.program) this.page.closeElement(this.program);
    this.flushText(this.source.length);
    this.page.endAnchor();
  }

  // Text is whatever lies between the tags, and entities are decoded with it.
  ontext(): void {}
  ontextentity(): void {}
  onattribentity(): void {}
  onattribend(): void {}
}
