// The JSON of Ghost's editors, Mobiledoc and Lexical, as HTML. Posts that were never rendered have nothing else.
import { escapeAttribute, escapeText } from "entities";

type Node = Record<string, unknown>;
type Marker = [isAtom: number, opened: number[], closed: number, text: string | number];
type Markup = [tag: string, attributes?: string[]];
type MobiledocSection = [type: number, tagOrCard: string | number, content?: unknown[]];

interface Mobiledoc {
  markups: Markup[];
  cards: [name: string, payload: Node][];
  sections: MobiledocSection[];
}

const [TEXT_SECTION, LIST_SECTION, CARD_SECTION] = [1, 3, 10];

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
const linkTo = (url: unknown): string => `<a href="${escapeAttribute(textOf(url))}">`;

/** Both editors give their cards the same fields. Markdown is left as it is, since a post with no format may have both. */
function cardHtml(card: Node): string {
  const { html, markdown, code, src, url, buttonUrl, buttonText, caption, calloutText, heading, content } = card;
  const target = url ?? buttonUrl;
  const parts = [
    html ?? markdown,
    code && `<pre><code>${escapeText(textOf(code))}</code></pre>`,
    src && `<img src="${escapeAttribute(textOf(src))}">`,
    target && !html && `${linkTo(target)}${escapeText(textOf(buttonText ?? target))}</a>`,
    ...[caption, calloutText, heading, content],
  ];
  return `${parts.map(textOf).filter(Boolean).join("\n\n")}\n\n`;
}

function markersHtml(markers: Marker[], markups: Markup[]): string {
  const open: string[] = [];
  let html = "";
  for (const [isAtom, opened, closed, text] of markers) {
    for (const [tag, attributes = []] of opened.map((index) => markups[index])) {
      html += tag === "a" ? linkTo(attributes[attributes.indexOf("href") + 1]) : `<${tag}>`;
      open.push(`</${tag}>`);
    }
    html +=
      (isAtom ? "<br>" : escapeText(textOf(text))) +
      open
        .splice(open.length - closed)
        .reverse()
        .join("");
  }
  return html;
}

function mobiledocHtml({ markups, cards, sections }: Mobiledoc): string[] {
  const paragraph = (markers: unknown): string => `<p>${markersHtml(markers as Marker[], markups)}</p>\n\n`;
  return sections.flatMap(([type, tagOrCard, content = []]) => {
    if (type === CARD_SECTION) return cardHtml(cards[Number(tagOrCard)][1]);
    return type === LIST_SECTION ? content.map(paragraph) : type === TEXT_SECTION ? paragraph(content) : [];
  });
}

function lexicalHtml(node: Node): string {
  if (node.type === "linebreak") return "<br>";
  if (!Array.isArray(node.children)) return typeof node.text === "string" ? escapeText(node.text) : cardHtml(node);
  const inside = node.children.map(lexicalHtml).join("");
  if (node.url) return `${linkTo(node.url)}${inside}</a>`;
  return node.type === "root" || node.type === "list" ? inside : `<p>${inside}</p>\n\n`;
}

/** Undefined if the JSON is not as either editor writes it. */
export function editorHtml(json: string): string | undefined {
  try {
    const written = JSON.parse(json);
    return (written.root ? lexicalHtml(written.root) : mobiledocHtml(written).join("")).trim();
  } catch {
    return undefined;
  }
}
