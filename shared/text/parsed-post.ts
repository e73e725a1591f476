import { HIDDEN, MARKUP, TITLE, UNRENDERED } from "../base/text-flags.ts";
import type { Piece } from "../markup/piece.ts";
import { piece } from "../markup/piece.ts";
import type { Render } from "../markup/render.ts";
import { renderer } from "../markup/render.ts";
import type { Address } from "../markup/url.ts";
import { hostOfSite } from "../markup/url.ts";
import type { Post } from "../post/post.ts";
import { Workspace } from "../wasm/workspace.ts";
import type { ViewName } from "./layout.ts";
import { isInView, layOut, withoutSpans } from "./layout.ts";
import { addressesIn } from "./loose-text.ts";
import type { PostView } from "./post-view.ts";
import { readView, typedAddress, UNSIGNED } from "./post-view.ts";
import { signatureText } from "./signature.ts";

/** The stretches of a post that are also read by themselves. */
export type Section = "title" | "author" | "hidden" | "markup";

interface ParseSource {
  /** By default, those of the post's first part. */
  pieces?: Piece[];
  /** Links to these addresses are left out. */
  excused?: (address: Address) => boolean;
  /** The same pieces with no link left out, whose views can be shared. */
  whole?: ParsedPost;
}

/** A post's markup, parsed once, and the views of it that any number of models score. It lasts until its workspace is reset. */
export class ParsedPost {
  readonly post: Post;
  readonly pieces: Piece[];
  /** Only for a post so long that its views hold just its first part. */
  private readonly renderParts: Render | undefined;
  readonly workspace: Workspace;
  private readonly generation: number;
  private readonly source: ParseSource;
  private signed: { view: PostView | undefined } | undefined;
  private readonly viewsByTagging = new Map<boolean, PostView[]>();

  constructor(post: Post, workspace: Workspace, source: ParseSource = {}) {
    this.post = post;
    this.workspace = workspace;
    this.generation = workspace.generation;
    this.source = source;
    const { pieces, renderParts } = source.pieces
      ? { pieces: source.pieces, renderParts: source.whole?.renderParts }
      : firstPart(post, workspace);
    const { excused } = source;
    this.renderParts = renderParts;
    this.pieces = excused ? pieces.filter((one) => !addressOf(one).some(excused)) : pieces;
  }

  get isWhole(): boolean {
    return !this.renderParts;
  }

  /**
   * The highest score among these stands, so nothing hidden can lower it. The first has the visible words and
   * every link. `tagging` is a model's setting.
   */
  views(tagging = true): PostView[] {
    this.workspace.checkGeneration(this.generation);
    const views = this.viewsByTagging.get(tagging) ?? this.readViews(tagging);
    this.viewsByTagging.set(tagging, views);
    return views;
  }

  /** Undefined if the post has no such text. */
  section(section: Section, tagging = true): PostView | undefined {
    const pieces = this.piecesOf(section);
    if (!pieces.some(hasWords)) return undefined;
    return this.withoutExcused(readView(UNSIGNED, layOut(pieces, this.workspace), tagging, this.workspace), tagging);
  }

  /** The section "author", read once. */
  get signature(): PostView | undefined {
    this.signed ??= { view: this.section("author") };
    return this.signed.view;
  }

  /** Each part lasts for the call, with all that is made in its workspace. `keep` gives one that lasts as long as this post. */
  forEachPart(visit: (part: ParsedPost, keep: () => ParsedPost) => void): void {
    const { post, workspace, source } = this;
    if (!this.renderParts) {
      visit(this, () => this);
      return;
    }
    const scratch = new Workspace(workspace.kernel);
    this.renderParts((pieces) => {
      const partIn = (owner: Workspace): ParsedPost => new ParsedPost(post, owner, { pieces, excused: source.excused });
      visit(partIn(scratch), () => partIn(workspace));
      scratch.reset();
    });
  }

  /** The post as it would be with no links to the `excused` addresses. */
  without(excused: (address: Address) => boolean): ParsedPost {
    const { post, pieces } = this;
    const kept = authorsSite(post).some(excused) ? { ...post, authorUrl: undefined } : post;
    return new ParsedPost(kept, this.workspace, { pieces, excused, whole: this });
  }

  private piecesOf(section: Section): Piece[] {
    const { pieces } = this;
    if (section === "author") return [piece(signatureText(this.post), 0)];
    if (section === "markup") return pieces.filter(({ flags }) => flags & UNRENDERED);
    const wanted = section === "title" ? TITLE : HIDDEN;
    const inSection: Piece[] = [];
    let isOpen = false;
    for (const one of pieces) {
      if (one.flags & UNRENDERED) continue;
      // Whatever stands between two hidden stretches parts them.
      if (one.flags & wanted) inSection.push(one);
      else if (isOpen) inSection.push(piece("\n\n", 0));
      isOpen = (one.flags & wanted) !== 0;
    }
    return inSection;
  }

  private readViews(tagging: boolean): PostView[] {
    const { whole } = this.source;
    const isSame = whole?.pieces.length === this.pieces.length;
    const views = isSame
      ? whole.views(tagging).map((view) => ({ ...view, post: this.post }))
      : this.layOutViews(tagging);
    return views.map((view) => this.withoutExcused(view, tagging));
  }

  /** Bare addresses are only found by reading the text, so a view that has some is read again without them. */
  private withoutExcused(view: PostView, tagging: boolean): PostView {
    const { excused } = this.source;
    const bare = excused ? view.links.filter((placed) => excused(typedAddress(view, placed))) : [];
    return bare.length > 0 ? readView(view, withoutSpans(view.surface, bare), tagging, this.workspace) : view;
  }

  private layOutViews(tagging: boolean): PostView[] {
    const { post, pieces, workspace } = this;
    let hiddenCharacters = 0;
    let hidesLinks = false;
    for (const one of pieces) {
      if (!(one.flags & HIDDEN)) continue;
      if (one.link) hidesLinks = true;
      else if (hasWords(one)) hiddenCharacters += one.text.length;
    }
    const names: ViewName[] = hidesLinks ? ["hidden-links", "visible"] : ["visible"];
    if (hiddenCharacters > 0) names.push("hidden-words");
    return names.map((name) => {
      const facts = { post, name, hiddenCharacters: name === "hidden-words" ? hiddenCharacters : 0 };
      const shown = pieces.filter((one) => isInView(one, name));
      return readView(facts, layOut(shown, workspace), tagging, workspace);
    });
  }
}

/** None or one. */
export const addressOf = ({ link, embeds, source = "" }: Piece): Address[] =>
  link ? [link] : embeds ? [{ host: embeds, url: source }] : [];

/** None or one. */
export function authorsSite({ authorUrl: url = "" }: Post): Address[] {
  const host = hostOfSite(url);
  return host ? [{ host, url }] : [];
}

function firstPart(post: Post, { kernel }: Workspace): { pieces: Piece[]; renderParts: Render | undefined } {
  const render = renderer(post, (text) => addressesIn(text, kernel));
  let pieces: Piece[] = [];
  let parts = 0;
  render((part) => {
    if (parts++ === 0) pieces = part;
  });
  return { pieces, renderParts: parts > 1 ? render : undefined };
}

function hasWords({ text, flags }: Piece): boolean {
  return !(flags & MARKUP) && /[\p{L}\p{N}]/u.test(text);
}
