import { ANCHOR, CODE, HIDDEN, MARKUP, UNRENDERED } from "../base/text-flags.ts";
import type { Attributes } from "./attributes.ts";
import { GUESSED, hasOwnStyle, hintsOf, isPicture, ownStyleKey, selectorKeys } from "./attributes.ts";
import type { Cascade, Selectable } from "./css/cascade.ts";
import type { Look } from "./css/look.ts";
import { hidesEverything, hidesText, isGone, lookOf, PLAIN_LOOK } from "./css/look.ts";
import type { ElementKind } from "./elements.ts";
import { restoreCode } from "./escape.ts";
import type { HtmlHandler, UnrenderedKind } from "./html.ts";
import type { Link, Piece } from "./piece.ts";
import { piece } from "./piece.ts";
import { hasContact, proseIn, withoutProgramComments } from "./prose.ts";
import type { Address } from "./url.ts";
import { hostOf } from "./url.ts";

/** Finds the addresses in a stretch of plain text. */
export type AddressReader = (text: string) => Address[];

interface OpenElement extends Selectable {
  kind: ElementKind;
  parent: OpenElement | undefined;
  look: Look;
  /** Those of its text. */
  flags: number;
  inGuessedCode: boolean;
}

interface OpenAnchor {
  link: Link;
  /** Its pieces, for as long as they show nothing. */
  blank: Piece[] | undefined;
  shown: string;
}

const BLANK_ANCHOR = /^[.,'_·-]?$/;
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]+/gu;
/** What hosts turn into a link. */
const LINKED = /:\/\/|www\./i;
const MAY_NAME_HOST = /[.。．｡]\p{L}|:\/\//u;
const MAX_ANCHOR_LENGTH = 200;
const MAX_BLANK_PIECES = 1000;
/** Chromium's limit. A deeper element becomes a sibling. */
const MAX_DEPTH = 512;
const MAX_LOOKS = 1000;
const NO_KEYS: string[] = [];
const NEVER_SHOWN: Look = { ...PLAIN_LOOK, gone: true };

/** Follows open elements as a browser would, and writes down what is shown, what is hidden and what links. */
export class Page implements HtmlHandler {
  private readonly write: (piece: Piece) => void;
  private readonly cascade: Cascade;
  private readonly addressesIn: AddressReader;
  private top: OpenElement | undefined;
  private depth = 0;
  /** Lets a stray closing tag be dismissed without searching the stack. */
  private readonly openCounts = new Map<string, number>();
  private readonly looks = new Map<string, { inherited: Look; look: Look | undefined }>();
  private anchor: OpenAnchor | undefined;

  constructor(write: (piece: Piece) => void, cascade: Cascade, addressesIn: AddressReader) {
    this.write = write;
    this.addressesIn = addressesIn;
    this.cascade = cascade;
  }

  get inHiddenElement(): boolean {
    return ((this.top?.flags ?? 0) & HIDDEN) !== 0;
  }

  addText(given: string): void {
    const { top, anchor } = this;
    const flags = (top?.flags ?? 0) | (anchor ? ANCHOR : 0);
    const text = flags & CODE ? restoreCode(given) : given;
    this.add(piece(text, flags));
    if (anchor) {
      if (anchor.link.anchor.length < MAX_ANCHOR_LENGTH) anchor.link.anchor += text.replace(/\s+/g, " ");
    } else if ((flags & CODE ? top?.inGuessedCode : flags & HIDDEN) && LINKED.test(text)) {
      const hidden = flags & HIDDEN;
      for (const { url, host } of this.addressesIn(text).filter(({ url }) => LINKED.test(url)))
        this.add(piece("a", MARKUP | hidden, { url, host, anchor: "", hidden: hidden !== 0 }));
    }
  }

  addUnrendered(given: string, kind: UnrenderedKind): void {
    const text = restoreCode(given);
    const prose = kind === "address" ? "" : proseIn(kind === "program" ? withoutProgramComments(text) : text);
    // Widgets and forms ask their readers to subscribe, and only a pitch says where else to go.
    if (prose && (kind !== "widget" || hasContact(prose))) this.write(piece(`${prose}\n\n`, UNRENDERED));
    if (MAY_NAME_HOST.test(text)) this.write(piece("", UNRENDERED, undefined, undefined, text));
  }

  openElement(kind: ElementKind, attributes: Attributes): void {
    if (kind.closesItself && (kind.name === "a" || this.top?.kind === kind)) this.closeElement(kind.name);
    if (this.top && this.depth === MAX_DEPTH && !kind.empty) this.closeElement(this.top.kind.name);
    const element = this.styled(kind, attributes);
    const hidden = element.flags & HIDDEN;
    if (kind.block) this.add(piece("\n", hidden));
    const host = attributes.target === undefined ? undefined : hostOf(attributes.target);
    if (host && kind.target === "href") {
      const gone = isGone(element.look);
      const link = { url: (attributes.target as string).trim(), host, anchor: "", hidden: gone };
      if (!kind.empty) this.anchor = { link, blank: [], shown: "" };
      this.add(piece(kind.name, MARKUP | (gone ? HIDDEN : 0), link));
    } else {
      this.add(piece(kind.name, MARKUP | hidden, undefined, host, attributes.target));
    }
    if (this.anchor && !hidesEverything(element.look) && isPicture(kind, attributes)) this.anchor.blank = undefined;
    if (kind.empty) return;
    this.top = element;
    this.depth++;
    this.openCounts.set(kind.name, (this.openCounts.get(kind.name) ?? 0) + 1);
  }

  closeElement(name: string): void {
    if (!this.openCounts.has(name)) return;
    for (;;) {
      const { kind, flags, parent } = this.top as OpenElement;
      this.top = parent;
      this.depth--;
      const stillOpen = (this.openCounts.get(kind.name) as number) - 1;
      if (stillOpen > 0) this.openCounts.set(kind.name, stillOpen);
      else this.openCounts.delete(kind.name);
      if (kind.name === "a") this.endAnchor();
      if (kind.block) this.add(piece("\n", flags & HIDDEN));
      if (kind.name === name) return;
    }
  }

  finish(): void {
    this.endAnchor();
  }

  private add(added: Piece): void {
    this.write(added);
    const { anchor } = this;
    if (!anchor?.blank) return;
    if (anchor.blank.length < MAX_BLANK_PIECES) anchor.blank.push(added);
    const { text, flags } = added;
    if (!(flags & (HIDDEN | MARKUP))) anchor.shown += /^\w\w/.test(text) ? text : text.replace(UNSEEN, "");
    if (!BLANK_ANCHOR.test(anchor.shown)) anchor.blank = undefined;
  }

  /** A link with nothing to see or click is hidden, whatever its own style. */
  private endAnchor(): void {
    if (!this.anchor) return;
    const { link, blank } = this.anchor;
    this.anchor = undefined;
    link.anchor = link.anchor.trim().slice(0, MAX_ANCHOR_LENGTH).toWellFormed();
    if (!blank) return;
    link.hidden = true;
    for (const one of blank) one.flags |= HIDDEN;
  }

  private styled(kind: ElementKind, attributes: Attributes): OpenElement {
    const { top: parent, cascade } = this;
    const element = {
      kind,
      parent,
      keys: cascade.hasRules ? selectorKeys(kind, attributes) : NO_KEYS,
      look: parent?.look ?? PLAIN_LOOK,
      flags: (parent?.flags ?? 0) | (kind.name === "code" ? CODE : 0),
      inGuessedCode: Boolean(parent?.inGuessedCode) || attributes[GUESSED] !== undefined,
    };
    const look = kind.name === "template" || kind.name === "style" ? NEVER_SHOWN : this.ownLook(element, attributes);
    if (!look) return element;
    element.look = look;
    element.flags = hidesText(look) ? element.flags | HIDDEN : element.flags & ~HIDDEN;
    return element;
  }

  /** `element` still has its parent's look. Undefined if no style applies to it. */
  private ownLook(element: OpenElement, attributes: Attributes): Look | undefined {
    const { cascade, looks } = this;
    const { kind, look: inherited } = element;
    if (!cascade.hasRules && !hasOwnStyle(kind, attributes)) return undefined;
    // Without a style sheet, the same tag under the same look looks the same, and posts repeat their tags.
    const key = cascade.hasRules ? "" : ownStyleKey(kind, attributes);
    const known = looks.get(key);
    if (known?.inherited === inherited) return known.look;
    const values = cascade.valuesFor(element, hintsOf(kind, attributes), attributes.style);
    const look = values && lookOf(values, inherited, kind.block);
    if (key && looks.size < MAX_LOOKS) looks.set(key, { inherited, look });
    return look;
  }
}
