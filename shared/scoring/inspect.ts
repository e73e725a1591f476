import type { ContentMeasures } from "../features/partitions/contents.ts";
import { measure } from "../features/partitions/contents.ts";
import type { ParsedPost } from "../text/parsed-post.ts";
import { spellTokens } from "../text/post-view.ts";
import type { Arena } from "../wasm/arena.ts";

export interface Inspection {
  id?: string | number;
  tokens: string[];
  links: { host: string; anchor: string; hidden: boolean }[];
  contents: ContentMeasures;
}

/** What the text pipeline makes of a post: its visible tokens, all of its links, and its measures. */
export function inspectionOf(parsed: ParsedPost, arena: Arena): Inspection {
  const views = parsed.views();
  return {
    id: parsed.post.id,
    tokens: spellTokens(views[0]),
    links: views[0].links.map(({ link: { host, anchor, hidden } }) => ({ host, anchor, hidden })),
    contents: { ...measure(views[0], arena), hiddenCharacters: views[views.length - 1].hiddenCharacters },
  };
}
