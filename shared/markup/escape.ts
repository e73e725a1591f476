import { escapeUTF8 } from "entities/escape";

/** Code as HTML that no later step reads as a tag or as BBCode. */
export function codeElement(code: string): string {
  return `<code>${escapeUTF8(code).replaceAll("[", "&#91;")}</code>`;
}

export function quoteAttribute(value: string): string {
  return `"${value.replaceAll('"', "&quot;")}"`;
}
