// Turns the parts of Markdown that decide what is a link into HTML: code, links and images.
// Every pattern stops at the next opening delimiter, which keeps the time linear.
import { codeElement, quoteAttribute } from "./escape.ts";

const FENCE = /^[ \t>]{0,8}(`{3,}|~{3,})([^`]*)$/;
const INDENTED = /^(?: {4}|\t)/;
const LIST_OR_HTML = /^(?:\s|[-*+]\s|\d{1,9}[.)]\s|<)/;
const DEFINITION = /^ {0,3}\[([^[\]\n]{1,200})\]:[ \t]*<?([^\s<>]+)>?(?:[ \t]+["'(][^\n]*)?[ \t]*$/;

const IMAGE_OR_LINK = String.raw`(!?)\[((?:[^[\]]|\[[^[\]]{0,200}\]){0,999})\]`;
const TARGET = String.raw`\(\s{0,9}<?((?:[^()\s<>]|\([^()\s]{0,200}\)){1,2000})>?(?:\s{1,9}(?:"[^"[]{0,300}"|'[^'[]{0,300}'))?\s{0,9}\)`;
// A backtick before a closing bracket is the eyebrow of a kaomoji.
const CODE_OR_TAG = String.raw`<code>[^<]*</code>|</?[a-zA-Z][^<>]*>|(?<![\x60\\])(\x60{1,2})(?![)）])([^\x60\n]+)\1(?!\x60)`;
const BOLD = String.raw`\*\*([^*\s][^*\n]{0,300})\*\*`;
const INLINE = new RegExp(`${CODE_OR_TAG}|${BOLD}|${IMAGE_OR_LINK}${TARGET}`, "g");
const REFERENCE = /<code>[^<]*<\/code>|<\/?[a-zA-Z][^<>]*>|(!?)\[([^[\]]{1,999})\](?:\[([^[\]]{0,200})\])?/g;

/** `declared`: the host said that this is Markdown, so indented blocks and unclosed fences are code too. */
export function markdownToHtml(source: string, declared: boolean): string {
  const definitions = new Map<string, string>();
  const hasBlocks = declared || source.includes("```") || source.includes("~~~") || source.includes("]:");
  const blocks = hasBlocks ? convertBlocks(source, declared, definitions) : source;
  const hasInline = blocks.includes("](") || blocks.includes("`") || blocks.includes("**");
  const html = hasInline ? convertInline(blocks) : blocks;
  if (definitions.size === 0) return html;
  const unused = new Set(definitions.values());
  const linked = html.replace(REFERENCE, (whole: string, bang?: string, text?: string, label?: string) => {
    const url = text === undefined ? undefined : definitions.get((label || text).toLowerCase());
    if (url === undefined) return whole;
    // A long target used again and again would multiply the size of the post.
    return linkElement(bang === "!", text as string, unused.delete(url) ? url : url.slice(0, 100));
  });
  // A host that renders no Markdown shows the definitions.
  return declared ? linked : [linked, ...unused].join("\n");
}

function linkElement(isImage: boolean, text: string, url: string): string {
  return isImage ? `<img src=${quoteAttribute(url)}>` : `<a href=${quoteAttribute(url)}>${text}</a>`;
}

function convertInline(source: string): string {
  return source.replace(
    INLINE,
    (whole: string, _ticks?: string, code?: string, bold?: string, bang?: string, text?: string, url?: string) => {
      if (code !== undefined) return codeElement(code);
      if (bold !== undefined) return `<strong>${convertInline(bold)}</strong>`;
      return url === undefined ? whole : linkElement(bang === "!", convertInline(text as string), url);
    },
  );
}

function convertBlocks(source: string, declared: boolean, definitions: Map<string, string>): string {
  const output: string[] = [];
  let fence: { marker: string; firstLine: number } | undefined;
  let afterBlank = true;
  let inContainer = false;
  const closeFence = (firstLine: number): void => {
    output.push(codeElement(output.splice(firstLine).slice(1).join("\n")));
    fence = undefined;
  };
  for (const line of source.split(/\r\n?|\n/)) {
    const marker = FENCE.exec(line);
    if (fence) {
      if (marker?.[1].startsWith(fence.marker) && !marker[2].trim()) closeFence(fence.firstLine);
      else output.push(line);
    } else if (declared && afterBlank && !inContainer && INDENTED.test(line)) {
      output.push(codeElement(line));
    } else {
      // Plain text uses long rows of tildes as rules.
      if (marker && (declared || marker[1].length <= 4)) fence = { marker: marker[1], firstLine: output.length };
      const definition = DEFINITION.exec(line);
      const isNew = definition && /[./]/.test(definition[2]) && !definitions.has(definition[1].toLowerCase());
      if (isNew) definitions.set(definition[1].toLowerCase(), definition[2]);
      else output.push(line);
      const blank = !line.trim();
      if (!blank) inContainer = LIST_OR_HTML.test(line) || (inContainer && !afterBlank);
      afterBlank = blank;
    }
  }
  if (fence && declared) closeFence(fence.firstLine);
  return output.join("\n");
}
