import { DomUtils, parseDocument } from "htmlparser2";
import { InputError } from "../../base/errors.ts";

export type XmlElement = NonNullable<ReturnType<typeof DomUtils.findOne>>;

export const childrenNamed = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  DomUtils.getElementsByTagName(name, parent?.children ?? [], false);

export const childText = (parent: XmlElement | undefined, name: string): string =>
  DomUtils.textContent(childrenNamed(parent, name).slice(0, 1)).trim();

/** The parser forgives a file that stops half way, so that is checked here. */
export function rootOf(text: string, name: string, path: string): XmlElement {
  if (!text.includes(`</${name}>`)) throw new InputError(`${path}: the file stops before </${name}>. Export it again.`);
  return DomUtils.getElementsByTagName(name, parseDocument(text, { xmlMode: true }).children, false)[0];
}
