import type { ContentMeasures } from "../features/partitions/contents.ts";
import { measure } from "../features/partitions/contents.ts";
import { typedText } from "../text/layout.ts";
import type { ParsedPost } from "../text/parsed-post.ts";
import { spellTokens } from "../text/post-view.ts";

export interface Inspection {
  id?: string | number;
  tokens: string[];
  links: { host: string; anchor: string; hidden: boolean }[];
  /** The sentences inside its markup, if it has any. */
  unrendered?: string;
  /** Of a very long post, those of its first part. */
  contents: ContentMeasures;
}

/** What the text pipeline makes of a post: its visible tokens, all of its links, and its measures. */
export function inspectionOf(parsed: ParsedPost): Inspection {
  const tokens: string[] = [];
  const links: Inspection["links"] = [];
  let unrendered = "";
  parsed.forEachPart((part) => {
    const [view] = part.views();
    const markup = part.section("markup");
    for (const token of spellTokens(view)) tokens.push(token);
    for (const { link } of view.links) links.push({ host: link.host, anchor: link.anchor, hidden: link.hidden });
    for (const { link } of markup?.links ?? []) links.push({ host: link.host, anchor: "", hidden: true });
    if (markup) unrendered += typedText(markup.surface, 0, markup.surface.codes.length);
  });
  const views = parsed.views();
  return {
    id: parsed.post.id,
    tokens,
    links,
    ...(unrendered ? { unrendered } : {}),
    contents: { ...measure(views[0]), hiddenCharacters: views[views.length - 1].hiddenCharacters },
  };
}
