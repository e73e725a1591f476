// Turns the parts of Markdown that decide what is a link into HTML: code, links and images. Where it cannot be sure
// that a renderer takes something for code, it does not, so that no link is missed.

import { convertBlocks } from "./blocks.ts";
import { Definitions } from "./definitions.ts";
import { convertInline } from "./inline.ts";

/** `declared`: the host said that this is Markdown, so indented blocks and unclosed fences are code too. */
export function markdownToHtml(source: string, declared: boolean): string {
  const definitions = new Definitions();
  const has = (mark: string): boolean => source.includes(mark);
  const hasTicks = has("`");
  const hasDefinitions = has("]:");
  const hasBlocks = declared || hasDefinitions || (hasTicks && has("```")) || has("~~~");
  const blocks = hasBlocks ? convertBlocks(source, declared, definitions) : source;
  const hasInline = hasTicks || hasDefinitions || has("](") || has("**");
  const html = hasInline ? convertInline(blocks, declared, definitions) : blocks;
  // A host that renders no Markdown shows the definitions.
  return declared || definitions.unused.size === 0 ? html : [html, ...definitions.unused].join("\n");
}
