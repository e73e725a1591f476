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

const [TEXT_SECTION, IMAGE_SECTION, LIST_SECTION, CARD_SECTION] = [1, 2, 3, 10];

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
const linkTo = (url: unknown): string => `<a href="${escapeAttribute(textOf(url))}">`;

/** A card's fields, by their names. There are many kinds of card, and both editors name the fields alike. */
const LINK_FIELD = /^(?:url|href)$|(?:button|product)Url$/;
const TEXT_FIELD = /^(?:html|markdown|caption|content|heading|(?:sub)?header|textValue)$|(?:text|title|description)$/i;
/** These are only for the newsletter. */
const MAILED_CARD = /^email/;

/** Markdown is left as it is, since a post with no format may have both. */
function cardHtml(card: Node, kind = ""): string {
  const parts = Object.entries(MAILED_CARD.test(kind) ? {} : card).map(([field, value]) => {
    if (!value || typeof value !== "string") return value && typeof value === "object" ? cardHtml(value as Node) : "";
    if (field === "code") return `<pre><code>${escapeText(value)}</code></pre>`;
    if (field === "src") return `<img src="${escapeAttribute(value)}">`;
    if (LINK_FIELD.test(field)) return `${linkTo(value)}${escapeText(value)}</a>`;
    return TEXT_FIELD.test(field) ? value : "";
  });
  return parts.map((part) => part && `${part.trim()}\n\n`).join("");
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
    if (type === CARD_SECTION) return cardHtml(cards[Number(tagOrCard)][1], cards[Number(tagOrCard)][0]);
    if (type === IMAGE_SECTION) return cardHtml({ src: tagOrCard });
    return type === LIST_SECTION ? content.map(paragraph) : type === TEXT_SECTION ? paragraph(content) : [];
  });
}

function lexicalHtml(node: Node): string {
  if (node.type === "linebreak") return "<br>";
  if (!Array.isArray(node.children))
    return typeof node.text === "string" ? escapeText(node.text) : cardHtml(node, textOf(node.type));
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
