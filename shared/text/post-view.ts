import { HAN, KANA, LATIN, LATIN_LIKE } from "../base/character-classes.ts";
import { textOf } from "../base/characters.ts";
import { ANCHOR, CODE, HIDDEN, MARKUP } from "../base/text-flags.ts";
import type { Link } from "../markup/piece.ts";
import type { Address } from "../markup/url.ts";
import { hostOf } from "../markup/url.ts";
import type { Post } from "../post/post.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { type CharacterCounts, type CleanText, clean } from "./clean.ts";
import type { PlacedLink, Surface, ViewName } from "./layout.ts";
import { typedText } from "./layout.ts";
import { mendKatakana, mendSmallCapitals, unmixScripts } from "./look-alikes.ts";
import { indicesOf, TEL_PLACEHOLDER, URL_PLACEHOLDER } from "./placeholders.ts";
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

type Facts = Pick<PostView, "post" | "name" | "hiddenCharacters">;

/** For a stretch of text that is read by itself, with none of its post's fields. */
export const UNSIGNED: Facts = { post: { content: "" }, name: "visible", hiddenCharacters: 0 };

export function readView(
  { post, name, hiddenCharacters }: Facts,
  surface: Surface,
  tagging: boolean,
  workspace: Workspace,
): PostView {
  const { text, counts } = clean(surface, workspace);
  const has = (kind: number): boolean => (counts.classesSeen & (1 << kind)) !== 0;
  if (counts.styled > 0) mendSmallCapitals(text, surface.codes);
  const mixedWords =
    (has(LATIN) && has(LATIN_LIKE) ? unmixScripts(text, surface.codes) : 0) +
    (has(KANA) && has(HAN) ? mendKatakana(text) : 0);
  const spacedWords = counts.hasLoneLetters ? joinSpacedLetters(text, surface) : 0;
  const tokens = tokenize(text, has(KANA), tagging, workspace);
  // An address in an anchor or in hidden text has its link already.
  const bare = bareLinks({ surface, text, tokens }, (flags) => !(flags & (CODE | ANCHOR | HIDDEN)));
  const links = bare.length > 0 ? surface.links.concat(bare).sort((a, b) => a.start - b.start) : surface.links;
  return { post, name, surface, text, tokens, links, counts, mixedWords, spacedWords, hiddenCharacters };
}

export function spellTokens({ text, tokens }: PostView): string[] {
  return Array.from({ length: tokens.count }, (_, i) => spell(text, tokens, i));
}

/** Each as its digits alone. */
export function phonesIn({ text, tokens }: PostView): string[] {
  return indicesOf(TEL_PLACEHOLDER, tokens.placeholders).map((i) =>
    textOf(text.codes, tokens.starts[i], tokens.ends[i]).replace(/\D/g, ""),
  );
}

/** A bare link's own `url` is in lower case, like all clean text. */
export function typedAddress({ surface }: PostView, { link, start, end }: PlacedLink): Address {
  return surface.flags[start] & MARKUP
    ? link
    : { host: link.host, url: typedText(surface, start, end).normalize("NFKC") };
}

/** The scheme may be full-width, and Japanese forums drop its h to stop automatic linking. */
const SCHEME = /^(?:h?ttps?|ftp):\/\//;

function hostAsTyped(address: string): string | undefined {
  return hostOf(`http://${address.replace(/[ ／？＃：＠]/g, (mark) => mark.normalize("NFKC").trim())}`);
}

/** The addresses among the tokens, whose flags are wanted. */
export function bareLinks(
  { surface, text, tokens }: Pick<PostView, "surface" | "text" | "tokens">,
  isWanted: (flags: number) => boolean,
): PlacedLink[] {
  const { codes, origins } = text;
  const links: PlacedLink[] = [];
  const addresses = indicesOf(URL_PLACEHOLDER, tokens.placeholders);
  if (addresses.length === 0) return links;
  const byTyped = new Map<string, Link | undefined>();
  for (const i of addresses) {
    const start = origins[tokens.starts[i]];
    if (!isWanted(surface.flags[start])) continue;
    const end = origins[tokens.ends[i] - 1] + 1;
    const typed = typedText(surface, start, end);
    if (!byTyped.has(typed)) {
      const url = textOf(codes, tokens.starts[i], tokens.ends[i]);
      const hostStart = tokens.starts[i] + (SCHEME.exec(url)?.[0].length ?? 0);
      // Undoing disguise would turn a look-alike of a site into the site itself, so the host is read as it was typed.
      const host = hostStart < tokens.ends[i] ? hostAsTyped(typedText(surface, origins[hostStart], end)) : undefined;
      byTyped.set(
        typed,
        host ? { url: url.replace(/^ttp(?=s?:)/, "http"), host, anchor: "", hidden: false } : undefined,
      );
    }
    const link = byTyped.get(typed);
    if (link) links.push({ link, start, end });
  }
  return links;
}
