import { type Measures, measure } from "./partitions/contents.ts";
import type { Post } from "./post.ts";
import { readViews } from "./text/document.ts";
import { spell } from "./text/tokenize.ts";

export interface Inspection {
  id?: string | number;
  tokens: string[];
  links: { host: string; anchor: string; hidden: boolean }[];
  contents: Measures;
}

/** What the text pipeline makes of a post: its visible tokens, all of its links, and its measures. */
export function inspect(post: Post): Inspection {
  const views = readViews(post);
  const { text, tokens, links } = views[0];
  return {
    id: post.id,
    tokens: Array.from({ length: tokens.count }, (_, i) => spell(text, tokens, i)),
    links: links.map(({ link: { host, anchor, hidden } }) => ({ host, anchor, hidden })),
    contents: { ...measure(views[0]), hiddenCharacters: views[views.length - 1].hiddenCharacters },
  };
}
