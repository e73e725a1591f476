import type { Piece } from "../markup/piece.ts";
import { HIDDEN, MARKUP } from "../markup/piece.ts";
import { render } from "../markup/render.ts";
import { hostOfSite } from "../markup/url.ts";
import type { Post } from "../post/post.ts";
import type { Arena } from "../wasm/arena.ts";
import type { ViewName } from "./layout.ts";
import { layOut, withoutSpans } from "./layout.ts";
import type { PostView } from "./post-view.ts";
import { readView } from "./post-view.ts";

interface Excusal {
  whole: ParsedPost;
  excused: (host: string) => boolean;
}

/** A post's markup, parsed once, and the views of it that any number of models score. It lasts until its arena is reset. */
export class ParsedPost {
  readonly post: Post;
  private readonly arena: Arena;
  private readonly generation: number;
  private readonly pieces: Piece[];
  private readonly viewsByTagging = new Map<boolean, PostView[]>();
  private readonly excusal: Excusal | undefined;

  constructor(post: Post, arena: Arena, excusal?: Excusal) {
    this.post = post;
    this.arena = arena;
    this.generation = arena.generation;
    this.excusal = excusal;
    this.pieces = excusal
      ? excusal.whole.pieces.filter(({ link, embeds }) => !excusal.excused(link?.host ?? embeds ?? ""))
      : render(post);
  }

  /**
   * The highest score among these stands, so nothing hidden can lower it. The first has the visible words and
   * every link. `tagging` is a model's setting.
   */
  views(tagging = true): PostView[] {
    this.arena.checkGeneration(this.generation);
    const views = this.viewsByTagging.get(tagging) ?? this.readViews(tagging);
    this.viewsByTagging.set(tagging, views);
    return views;
  }

  /** Every host that the post points at, shown or hidden. */
  hosts(): Set<string> {
    const views = this.views();
    const { authorUrl } = this.post;
    const embeds = views.flatMap(({ surface }) => surface.tags.map((tag) => tag.embeds));
    const hosts = [...views[0].links.map(({ link }) => link.host), ...embeds, authorUrl && hostOfSite(authorUrl)];
    return new Set(hosts.filter((host): host is string => Boolean(host)));
  }

  /** The post as it would be with no links to the `excused` hosts. */
  without(excused: Excusal["excused"]): ParsedPost {
    const { post } = this;
    const kept = excused(hostOfSite(post.authorUrl ?? "") ?? "") ? { ...post, authorUrl: undefined } : post;
    return new ParsedPost(kept, this.arena, { whole: this, excused });
  }

  private readViews(tagging: boolean): PostView[] {
    const { post, excusal } = this;
    if (!excusal) return this.layOutViews(tagging);
    const { whole, excused } = excusal;
    const views = this.pieces.length === whole.pieces.length ? whole.views(tagging) : this.layOutViews(tagging);
    // Bare addresses are only found by reading the text, so a view that has some is read again without them.
    return views.map((view) => {
      const bare = view.links.filter(({ link }) => excused(link.host));
      const kept = { ...view, post };
      return bare.length > 0 ? readView(kept, withoutSpans(view.surface, bare), tagging, this.arena) : kept;
    });
  }

  private layOutViews(tagging: boolean): PostView[] {
    const { post, pieces, arena } = this;
    let hiddenCharacters = 0;
    let hidesLinks = false;
    for (const { text, flags, link } of pieces) {
      if (!(flags & HIDDEN)) continue;
      if (link) hidesLinks = true;
      else if (!(flags & MARKUP) && /[\p{L}\p{N}]/u.test(text)) hiddenCharacters += text.length;
    }
    const names: ViewName[] = hidesLinks ? ["hidden-links", "visible"] : ["visible"];
    if (hiddenCharacters > 0) names.push("hidden-words");
    return names.map((name) => {
      const facts = { post, name, hiddenCharacters: name === "hidden-words" ? hiddenCharacters : 0 };
      return readView(facts, layOut(pieces, name, arena), tagging, arena);
    });
  }
}
