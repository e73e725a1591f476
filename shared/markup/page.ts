import type { ElementKind } from "./elements.ts";
import { colourKey, hiddenSelectors, readStyle } from "./hidden-style.ts";
import { ANCHOR, CODE, HIDDEN, type Link, MARKUP, type Piece, piece } from "./piece.ts";
import { hostOf } from "./url.ts";

/** The attributes that bear on what a reader sees or where a link leads. */
export interface Attributes {
  target?: string;
  style?: string;
  hidden?: string;
  class?: string;
  id?: string;
  color?: string;
  bgcolor?: string;
  width?: string;
}

interface OpenElement {
  kind: ElementKind;
  /** Those that no child can shed. */
  flags: number;
  tiny: boolean;
  invisible: boolean;
  colour: string | undefined;
  background: string | undefined;
}

const BLANK_ANCHOR = /^[.,'_·-]?$/;
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]+/gu;
const BARE_URL = /(?:https?:\/\/|www\.)[!-~]+/gi;
const MAX_ANCHOR_LENGTH = 200;

/** Follows open elements as a browser would, and writes down what is shown, what is hidden and what links. */
export class Page {
  private readonly pieces: Piece[];
  private readonly open: OpenElement[] = [];
  /** Lets a stray closing tag be dismissed without searching the stack. */
  private readonly openCounts = new Map<string, number>();
  private readonly hiddenSelectors = new Set<string>();
  private anchor: { link: Link; firstPiece: number; hasImage: boolean } | undefined;

  constructor(pieces: Piece[]) {
    this.pieces = pieces;
  }

  get inHiddenElement(): boolean {
    return (this.textFlags() & HIDDEN) !== 0;
  }

  addStyleSheet(sheet: string): void {
    for (const selector of hiddenSelectors(sheet)) this.hiddenSelectors.add(selector);
  }

  addText(text: string): void {
    const flags = this.textFlags();
    this.pieces.push(piece(text, flags));
    if (this.anchor) {
      if (this.anchor.link.anchor.length < MAX_ANCHOR_LENGTH) this.anchor.link.anchor += text.replace(/\s+/g, " ");
    } else if (flags & HIDDEN && !(flags & CODE)) {
      for (const [url] of text.matchAll(BARE_URL)) {
        const host = hostOf(url);
        if (host) this.pieces.push(piece("a", MARKUP | HIDDEN, { url, host, anchor: "", hidden: true }));
      }
    }
  }

  openElement(kind: ElementKind, attributes: Attributes): void {
    if (kind.closesItself && (kind.name === "a" || this.open.at(-1)?.kind === kind)) this.closeElement(kind.name);
    const element = this.styled(kind, attributes);
    const hidden = flagsOf(element) & HIDDEN;
    if (kind.block) this.pieces.push(piece("\n", hidden));
    const host = attributes.target === undefined ? undefined : hostOf(attributes.target);
    if (host && kind.target === "href") {
      const link = {
        url: (attributes.target as string).trim(),
        host,
        anchor: "",
        hidden: (element.flags & HIDDEN) !== 0,
      };
      if (!kind.empty) this.anchor = { link, firstPiece: this.pieces.length, hasImage: false };
      this.pieces.push(piece(kind.name, MARKUP | (element.flags & HIDDEN), link));
    } else {
      this.pieces.push(piece(kind.name, MARKUP | hidden, undefined, host));
    }
    if (this.anchor && !(element.flags & HIDDEN) && !element.invisible && isPicture(kind, attributes))
      this.anchor.hasImage = true;
    if (kind.empty) return;
    this.open.push(element);
    this.openCounts.set(kind.name, (this.openCounts.get(kind.name) ?? 0) + 1);
  }

  closeElement(name: string): void {
    if (!this.openCounts.get(name)) return;
    for (;;) {
      const element = this.open.pop() as OpenElement;
      const { kind } = element;
      this.openCounts.set(kind.name, (this.openCounts.get(kind.name) as number) - 1);
      if (kind.name === "a") this.endAnchor();
      if (kind.block) this.pieces.push(piece("\n", flagsOf(element) & HIDDEN));
      if (kind.name === name) return;
    }
  }

  /** A link with nothing to see or click is hidden, whatever its own style. */
  endAnchor(): void {
    if (!this.anchor) return;
    const { link, firstPiece, hasImage } = this.anchor;
    this.anchor = undefined;
    link.anchor = link.anchor.trim().slice(0, MAX_ANCHOR_LENGTH).toWellFormed();
    if (hasImage) return;
    let shown = "";
    for (let i = firstPiece; i < this.pieces.length && shown.length < 2; i++) {
      const { text, flags } = this.pieces[i];
      if (!(flags & (HIDDEN | MARKUP))) shown += /^\w\w/.test(text) ? text : text.replace(UNSEEN, "");
    }
    if (!BLANK_ANCHOR.test(shown)) return;
    link.hidden = true;
    for (let i = firstPiece; i < this.pieces.length; i++) this.pieces[i].flags |= HIDDEN;
  }

  private textFlags(): number {
    const element = this.open.at(-1);
    const anchor = this.anchor ? ANCHOR : 0;
    if (!element) return anchor;
    return flagsOf(element) | anchor;
  }

  private styled(kind: ElementKind, attributes: Attributes): OpenElement {
    const parent = this.open.at(-1);
    const look = attributes.style ? readStyle(attributes.style) : undefined;
    const colour = look?.colour ?? attributes.color;
    const background = look?.background ?? attributes.bgcolor;
    const element = {
      kind,
      flags: (parent?.flags ?? 0) | (kind.name === "code" ? CODE : 0),
      tiny: look?.tiny ?? parent?.tiny ?? false,
      invisible: look?.invisible ?? parent?.invisible ?? false,
      colour: colour ? colourKey(colour) : parent?.colour,
      background: background ? colourKey(background) : parent?.background,
    };
    const hidden =
      look?.hidden ||
      attributes.hidden !== undefined ||
      kind.name === "template" ||
      kind.name === "style" ||
      (this.hiddenSelectors.size > 0 && this.matchesHiddenSelector(attributes));
    if (hidden) element.flags |= HIDDEN;
    return element;
  }

  private matchesHiddenSelector({ id, class: classes = "" }: Attributes): boolean {
    return (
      this.hiddenSelectors.has(`#${id}`) || classes.split(/\s+/).some((name) => this.hiddenSelectors.has(`.${name}`))
    );
  }
}

function flagsOf({ flags, tiny, invisible, colour, background }: OpenElement): number {
  return tiny || invisible || (colour !== undefined && colour === background) ? flags | HIDDEN : flags;
}

/** An image larger than a pixel, or an icon. */
function isPicture({ name }: ElementKind, attributes: Attributes): boolean {
  if (name === "img") return !/^[01](?:px)?$/.test(attributes.width ?? "");
  return name === "svg" || name === "video" || ((name === "i" || name === "span") && Boolean(attributes.class));
}
