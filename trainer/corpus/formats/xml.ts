import { DomUtils, parseDocument } from "htmlparser2";
import { InputError } from "../../base/errors.ts";
import type { InputFile } from "./format.ts";

export type XmlElement = NonNullable<ReturnType<typeof DomUtils.findOne>>;

export const childrenNamed = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  DomUtils.getElementsByTagName(name, parent?.children ?? [], false);

export const childText = (parent: XmlElement | undefined, name: string): string =>
  DomUtils.textContent(childrenNamed(parent, name).slice(0, 1)).trim();

/** PHP may print a notice before the XML. A table that only quotes some is not XML. */
export function isXmlWith({ name, start }: InputFile, mark: string): boolean {
  const isAfterNotice = /<\?xml\s/.test(start) && !/\.(?:[ct]sv|jsonl?|ndjson)$/.test(name) && !/^\[?\s*\{/.test(start);
  return (start.startsWith("<") || isAfterNotice) && start.includes(mark);
}

const ROOTS = ["rss", "disqus", "feed"];

/** One for each export that was joined into the file. The parser forgives one that stops half way, so that is checked here. */
export function rootsOf(text: string, name: string, path: string): XmlElement[] {
  const { children } = parseDocument(text, { xmlMode: true, withStartIndices: true, withEndIndices: true });
  // A notice's unclosed <br> may enclose them, and one that was cut short encloses the next.
  const roots = DomUtils.findAll(
    (element) => (ROOTS.includes(element.name) && Object.keys(element.attribs).length > 0) || element.name === name,
    children,
  );
  const lineOf = (root: XmlElement): number => text.slice(0, root.startIndex ?? 0).split("\n").length;
  for (const root of roots) {
    if (root.name !== name)
      throw new InputError(`${path}:${lineOf(root)}: an export of another kind starts here. Give each its own file.`);
    if (
      !text.endsWith(`</${name}>`, (root.endIndex ?? 0) + 1) ||
      roots.some((other) => other !== root && other.endIndex === root.endIndex)
    )
      throw new InputError(
        `${path}:${lineOf(root)}: the export that starts here stops before </${name}>. Export it again.`,
      );
  }
  return roots;
}
