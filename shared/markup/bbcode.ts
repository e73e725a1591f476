import { codeElement, quoteAttribute, unrenderedElement } from "./escape.ts";
import { Rewriter, rewrite } from "./rewrite.ts";

const ELEMENTS = new Map(
  Object.entries({
    b: "b",
    i: "i",
    u: "u",
    s: "s",
    url: "a",
    link: "a",
    img: "img",
    quote: "blockquote",
    list: "ul",
    center: "center",
    spoiler: "details",
    color: "font",
    size: "font",
    font: "font",
  }),
);
const NAMES = [...ELEMENTS.keys()].join("|");
const CLOSING = new RegExp(String.raw`\[/(${NAMES})\]`, "gi");
const TAG = new RegExp(
  String.raw`\[(url|link|img)\]([^[\]]{1,2000})\[/\1\]|\[(/?)(${NAMES})(?:=([^[\]\n]{0,2000}))?\]`,
  "gi",
);

/** Only names that the text also closes are tags, so `arr[url]` and `a[i]` stay text. */
export function bbcodeToHtml(given: string, declared: boolean): string {
  const source = declared ? rewrite(given, /</g, () => "&lt;") : given;
  if (!source.includes("[/")) return source;
  const closed = new Set<string>();
  for (const match of source.matchAll(CLOSING)) closed.add(match[1].toLowerCase());
  return rewrite(convertCode(source, declared), TAG, ([whole, pair, target, slash, tag = "", value = ""]) => {
    if (pair) {
      const url = quoteAttribute(withScheme(target));
      return pair.toLowerCase() === "img" ? `<img src=${url}>` : `<a href=${url}>${target}</a>`;
    }
    const name = tag.toLowerCase();
    if (!closed.has(name)) return whole;
    const element = ELEMENTS.get(name);
    if (slash) return `</${element}>${unrenderedElement(value)}`;
    const argument = value.trim().replace(/^["']|["']$/g, "");
    if (element === "a") return `<a href=${quoteAttribute(withScheme(argument))}>`;
    if (name === "color") return `<font color=${quoteAttribute(argument)}>`;
    if (name === "size" && argument === "0") return '<font style="font-size:0">';
    return `<${element}>${unrenderedElement(argument)}`;
  });
}

function convertCode(source: string, declared: boolean): string {
  const rewriter = new Rewriter(source);
  let opening: RegExpExecArray | undefined;
  for (const tag of source.matchAll(/\[code(?:=\w{0,20})?\]|\[(\/)code\]/gi)) {
    if (!tag[1]) {
      opening ??= tag;
      continue;
    }
    const code = opening && rewrite(source.slice(opening.index + opening[0].length, tag.index), /&lt;/g, () => "<");
    rewriter.replace(
      (opening ?? tag).index,
      tag.index + tag[0].length,
      code === undefined ? "" : codeElement(code, declared),
    );
    opening = undefined;
  }
  return rewriter.finish();
}

/** Forums complete `[url=shop.example]` themselves. */
function withScheme(target: string): string {
  return /^[\w-]+\.[\w-]/.test(target) ? `http://${target}` : target;
}
