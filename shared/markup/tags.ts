// Finds the tags and comments of HTML exactly where htmlparser2's Tokenizer does. That takes a step for every character,
// which was a fifth of a long post's time, so text and ordinary tags are passed over here and it reads only the rest.
// Its Parser is not used, being quadratic on deep nesting.

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** Each is given offsets in the source. A tag that never ends gets no `endTag`. */
export interface TagHandler {
  startTag(nameStart: number, nameEnd: number): void;
  attributeName(start: number, end: number): void;
  attributeValue(start: number, end: number): void;
  /** At the `>`. */
  endTag(at: number): void;
  closingTag(nameStart: number, nameEnd: number): void;
  /** Or a declaration, or the like. `end` is at the `>`, after `closerLength` more marks. */
  comment(start: number, end: number, closerLength: number): void;
}

const [SLASH, EQUALS, CLOSE, QUOTE, APOSTROPHE, BANG, QUESTION] = Array.from("/=>\"'!?", (mark) => mark.charCodeAt(0));
/** What these elements hold is not markup. */
const RAW_TEXT = /(?:script|style|title|textarea|xmp|iframe|noembed|noframes|plaintext)[ \t\n\f\r/>]/iy;
const PLAIN_COMMENT = /<!--[^>-][^>]*-->/y;

const isSpace = (code: number): boolean =>
  code <= 32 && (code === 32 || code === 10 || code === 9 || code === 13 || code === 12);
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean => code === CLOSE || code === SLASH || isSpace(code);

function isAt(pattern: RegExp, source: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(source);
}

export function findTags(source: string, handler: TagHandler): void {
  const { length } = source;
  let library: LibraryReader | undefined;
  for (let at = source.indexOf("<"); at >= 0 && at + 2 < length; at = source.indexOf("<", at)) {
    const first = source.charCodeAt(at + 1);
    if (isLetter(first) && !isAt(RAW_TEXT, source, at + 1)) at = readTag(source, at + 1, handler);
    else if (first === SLASH && isLetter(source.charCodeAt(at + 2))) at = readClosingTag(source, at + 2, handler);
    else if (first === BANG && isAt(PLAIN_COMMENT, source, at)) {
      const end = PLAIN_COMMENT.lastIndex;
      handler.comment(at + "<!--".length, end - 1, "--".length);
      at = end;
    } else if (isLetter(first) || first === SLASH || first === BANG || first === QUESTION) {
      library ??= new LibraryReader(source, handler);
      at = library.readFrom(at);
    } else at++;
  }
}

// Each reader returns where to go on.

function endOfName(source: string, start: number): number {
  let end = start + 1;
  while (end < source.length && !endsName(source.charCodeAt(end))) end++;
  return end;
}

function skipSpace(source: string, start: number): number {
  let end = start;
  while (end < source.length && isSpace(source.charCodeAt(end))) end++;
  return end;
}

function afterClose(source: string, from: number): number {
  return source.charCodeAt(from) === CLOSE ? from + 1 : source.indexOf(">", from) + 1 || source.length;
}

function readClosingTag(source: string, start: number, handler: TagHandler): number {
  const end = endOfName(source, start);
  if (end === source.length) return end;
  handler.closingTag(start, end);
  return afterClose(source, end);
}

function readTag(source: string, start: number, handler: TagHandler): number {
  let at = endOfName(source, start);
  if (at < source.length) handler.startTag(start, at);
  while (at < source.length) {
    const code = source.charCodeAt(at);
    if (code === CLOSE) {
      handler.endTag(at);
      return at + 1;
    }
    at = endsName(code) ? at + 1 : readAttribute(source, at, handler);
  }
  return at;
}

function readAttribute(source: string, start: number, handler: TagHandler): number {
  const { length } = source;
  let at = start + 1;
  while (at < length && source.charCodeAt(at) !== EQUALS && !endsName(source.charCodeAt(at))) at++;
  if (at < length) handler.attributeName(start, at);
  at = skipSpace(source, at);
  if (at === length || source.charCodeAt(at) !== EQUALS) return at;
  at = skipSpace(source, at + 1);
  if (at === length) return at;
  const quote = source.charCodeAt(at);
  if (quote === QUOTE || quote === APOSTROPHE) {
    const end = source.indexOf(quote === QUOTE ? '"' : "'", at + 1);
    if (end >= 0) handler.attributeValue(at + 1, end);
    return end + 1 || length;
  }
  let end = at;
  while (end < length && source.charCodeAt(end) !== CLOSE && !isSpace(source.charCodeAt(end))) end++;
  if (end < length) handler.attributeValue(at, end);
  return end;
}

/** Has the library read as far as the next closing tag or comment, after which it is in plain text again. */
class LibraryReader implements TokenizerCallbacks {
  private readonly source: string;
  private readonly handler: TagHandler;
  private readonly tokenizer = new Tokenizer({ decodeEntities: false }, this);
  private from = 0;
  private next = 0;

  constructor(source: string, handler: TagHandler) {
    this.source = source;
    this.handler = handler;
  }

  readFrom(from: number): number {
    this.from = from;
    this.next = this.source.length;
    this.tokenizer.reset();
    this.tokenizer.write(this.source.slice(from));
    return this.next;
  }

  private stopAfter(end: number): void {
    this.next = afterClose(this.source, this.from + end);
    this.tokenizer.pause();
  }

  onopentagname(start: number, end: number): void {
    this.handler.startTag(this.from + start, this.from + end);
  }

  onattribname(start: number, end: number): void {
    this.handler.attributeName(this.from + start, this.from + end);
  }

  onattribdata(start: number, end: number): void {
    // The library hands on the start of a value that the source ends in.
    if (this.from + end < this.source.length) this.handler.attributeValue(this.from + start, this.from + end);
  }

  onopentagend(end: number): void {
    this.handler.endTag(this.from + end);
  }

  onclosetag(start: number, end: number): void {
    this.handler.closingTag(this.from + start, this.from + end);
    this.stopAfter(end);
  }

  oncomment(start: number, end: number, closerLength = 0): void {
    this.handler.comment(this.from + start, this.from + end, closerLength);
    this.stopAfter(end);
  }

  onselfclosingtag = this.onopentagend;
  oncdata = this.oncomment;
  ondeclaration = this.oncomment;
  onprocessinginstruction = this.oncomment;

  // Text is whatever lies between the tags, and entities are decoded with it.
  ontext(): void {}
  ontextentity(): void {}
  onattribentity(): void {}
  onattribend(): void {}
  onend(): void {}
}
