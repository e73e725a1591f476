import type { Post } from "../post.ts";
import { GREEK_OR_CYRILLIC, KANA, LATIN, textOf } from "./characters.ts";
import { type CharacterCounts, type CleanText, clean } from "./clean.ts";
import { layOut, type PlacedLink, type Surface, type View, withoutSpans } from "./layout.ts";
import { unmixScripts } from "./look-alikes.ts";
import { ANCHOR, CODE, HIDDEN, MARKUP } from "./piece.ts";
import { render } from "./render.ts";
import { joinSpacedLetters } from "./spaced-letters.ts";
import { URL_TAG } from "./tags.ts";
import { type Tokens, tokenize } from "./tokenize.ts";
import { hostOfSite } from "./url.ts";

export type HostTest = (host: string) => boolean;

/** One view of a post, read as far as is possible without a model. */
export interface Document {
  post: Post;
  view: View;
  surface: Surface;
  text: CleanText;
  tokens: Tokens;
  /** From markup and from bare addresses, in the order of the text. */
  links: PlacedLink[];
  counts: CharacterCounts;
  mixedWords: number;
  spacedWords: number;
  hiddenCharacters: number;
}

/**
 * The views that a post is scored in; the highest score stands, so nothing hidden can lower it.
 * The first has the visible words and every link.
 */
export function readViews(given: Post, tagging = true, excused?: HostTest): Document[] {
  const post = excused?.(hostOfSite(given.authorUrl ?? "") ?? "") ? { ...given, authorUrl: undefined } : given;
  const pieces = excused
    ? render(post).filter(({ link, embeds }) => !excused(link?.host ?? embeds ?? ""))
    : render(post);
  let hiddenCharacters = 0;
  let hidesLinks = false;
  for (const { text, flags, link } of pieces) {
    if (!(flags & HIDDEN)) continue;
    if (link) hidesLinks = true;
    else if (!(flags & MARKUP) && /[\p{L}\p{N}]/u.test(text)) hiddenCharacters += text.length;
  }
  const views: View[] = hidesLinks ? ["hidden-links", "visible"] : ["visible"];
  if (hiddenCharacters > 0) views.push("hidden-words");
  return views.map((view) => {
    const read = (surface: Surface): Document =>
      readView(post, surface, view, view === "hidden-words" ? hiddenCharacters : 0, tagging);
    const document = read(layOut(pieces, view));
    // Bare addresses are only found by reading the text, so it is read again without them.
    const bare = excused ? document.links.filter(({ link }) => excused(link.host)) : [];
    return bare.length > 0 ? read(withoutSpans(document.surface, bare)) : document;
  });
}

function readView(post: Post, surface: Surface, view: View, hiddenCharacters: number, tagging: boolean): Document {
  const { text, counts } = clean(surface);
  const has = (kind: number): boolean => (counts.classesSeen & (1 << kind)) !== 0;
  const mixedWords = has(LATIN) && has(GREEK_OR_CYRILLIC) ? unmixScripts(text, surface.codes) : 0;
  const spacedWords = counts.hasLoneLetters ? joinSpacedLetters(text, surface) : 0;
  const tokens = tokenize(text, has(KANA), tagging);
  const links = [...surface.links, ...bareLinks(surface, text, tokens)].sort((a, b) => a.start - b.start);
  return { post, view, surface, text, tokens, links, counts, mixedWords, spacedWords, hiddenCharacters };
}

function bareLinks({ flags }: Surface, { codes, origins }: CleanText, tokens: Tokens): PlacedLink[] {
  const links: PlacedLink[] = [];
  for (let i = 0; i < tokens.count; i++) {
    const start = origins[tokens.starts[i]];
    // An address in an anchor or in hidden text has its link already.
    if (tokens.tags[i] !== URL_TAG || flags[start] & (CODE | ANCHOR | HIDDEN)) continue;
    // Japanese forums drop the h of http to stop automatic linking.
    const url = textOf(codes, tokens.starts[i], tokens.ends[i]).replace(/^ttp(?=s?:)/, "http");
    const host = hostOfSite(url);
    if (host)
      links.push({ link: { url, host, anchor: "", hidden: false }, start, end: origins[tokens.ends[i] - 1] + 1 });
  }
  return links;
}
