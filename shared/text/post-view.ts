import { ANCHOR, CODE, HIDDEN } from "../markup/piece.ts";
import { hostOfSite } from "../markup/url.ts";
import type { Post } from "../post/post.ts";
import type { Arena } from "../wasm/arena.ts";
import { GREEK_OR_CYRILLIC, KANA, LATIN, textOf } from "./characters.ts";
import { type CharacterCounts, type CleanText, clean } from "./clean.ts";
import type { PlacedLink, Surface, ViewName } from "./layout.ts";
import { unmixScripts } from "./look-alikes.ts";
import { URL_PLACEHOLDER } from "./placeholders.ts";
import { joinSpacedLetters } from "./spaced-letters.ts";
import { spell, type Tokens, tokenize } from "./tokenize.ts";

/** One view of a post, read as far as is possible without a model. */
export interface PostView {
  post: Post;
  name: ViewName;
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

export function readView(
  { post, name, hiddenCharacters }: Pick<PostView, "post" | "name" | "hiddenCharacters">,
  surface: Surface,
  tagging: boolean,
  arena: Arena,
): PostView {
  const { text, counts } = clean(surface, arena);
  const has = (kind: number): boolean => (counts.classesSeen & (1 << kind)) !== 0;
  const mixedWords = has(LATIN) && has(GREEK_OR_CYRILLIC) ? unmixScripts(text, surface.codes) : 0;
  const spacedWords = counts.hasLoneLetters ? joinSpacedLetters(text, surface) : 0;
  const tokens = tokenize(text, has(KANA), tagging, arena);
  const links = [...surface.links, ...bareLinks(surface, text, tokens)].sort((a, b) => a.start - b.start);
  return { post, name, surface, text, tokens, links, counts, mixedWords, spacedWords, hiddenCharacters };
}

export function spellTokens({ text, tokens }: PostView): string[] {
  return Array.from({ length: tokens.count }, (_, i) => spell(text, tokens, i));
}

function bareLinks({ flags }: Surface, { codes, origins }: CleanText, tokens: Tokens): PlacedLink[] {
  const links: PlacedLink[] = [];
  for (let i = 0; i < tokens.count; i++) {
    const start = origins[tokens.starts[i]];
    // An address in an anchor or in hidden text has its link already.
    if (tokens.placeholders[i] !== URL_PLACEHOLDER || flags[start] & (CODE | ANCHOR | HIDDEN)) continue;
    // Japanese forums drop the h of http to stop automatic linking.
    const url = textOf(codes, tokens.starts[i], tokens.ends[i]).replace(/^ttp(?=s?:)/, "http");
    const host = hostOfSite(url);
    if (host)
      links.push({ link: { url, host, anchor: "", hidden: false }, start, end: origins[tokens.ends[i] - 1] + 1 });
  }
  return links;
}
