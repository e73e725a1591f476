import { GUESSED } from "./attributes.ts";
import { rewrite } from "./rewrite.ts";

// Control characters stand in for these inside code. Entities would make a post up to five times as long.
const SPECIAL = "<&[`*";
const STAND_INS = "\u0001\u0002\u0003\u0004\u0005";
const ANY_SPECIAL = /[<&[`*]/g;
const HAS_STAND_IN = new RegExp(`[${STAND_INS}]`);
const ANY_STAND_IN = new RegExp(HAS_STAND_IN, "g");

/** Code as HTML that no later step reads as markup. `declared`: the host said which markup it renders. */
export function codeElement(code: string, declared: boolean): string {
  const text = rewrite(code, ANY_SPECIAL, ([mark]) => STAND_INS[SPECIAL.indexOf(mark)]);
  return `<code${declared ? "" : ` ${GUESSED}`}>${text}</code>`;
}

export function restoreCode(text: string): string {
  if (!HAS_STAND_IN.test(text)) return text;
  return text.replace(ANY_STAND_IN, (standIn) => SPECIAL[STAND_INS.indexOf(standIn)]);
}

/** Text that no browser would show, kept for the hosts that do. */
export function unrenderedElement(text: string): string {
  return text.trim() ? `<!-- ${rewrite(text, /[<>[`*]/g, () => " ")} -->` : "";
}

export function quoteAttribute(value: string): string {
  return `"${rewrite(value, /"/g, () => "'")}"`;
}
