import { codeElement, quoteAttribute } from "./escape.ts";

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
export function bbcodeToHtml(source: string): string {
  if (!source.includes("[/")) return source;
  const closed = new Set<string>();
  for (const match of source.matchAll(CLOSING)) closed.add(match[1].toLowerCase());
  return convertCode(source).replace(
    TAG,
    (whole: string, pair?: string, target?: string, slash?: string, tag = "", value = "") => {
      if (pair && target) {
        const url = quoteAttribute(withScheme(target));
        return pair.toLowerCase() === "img" ? `<img src=${url}>` : `<a href=${url}>${target}</a>`;
      }
      const name = tag.toLowerCase();
      if (!closed.has(name)) return whole;
      const element = ELEMENTS.get(name);
      if (slash) return `</${element}>`;
      const argument = value.trim().replace(/^["']|["']$/g, "");
      if (element === "a") return `<a href=${quoteAttribute(withScheme(argument))}>`;
      if (name === "color") return `<font color=${quoteAttribute(argument)}>`;
      return name === "size" && argument === "0" ? '<font style="font-size:0">' : `<${element}>`;
    },
  );
}

function convertCode(source: string): string {
  const parts = source.split(/\[\/code\]/i);
  return parts
    .map((part, i) => {
      const opening = i + 1 < parts.length ? /\[code(?:=\w{0,20})?\]/i.exec(part) : null;
      if (!opening) return part;
      // Declared BBCode has had its angle brackets escaped already.
      return (
        part.slice(0, opening.index) +
        codeElement(part.slice(opening.index + opening[0].length).replaceAll("&lt;", "<"))
      );
    })
    .join("");
}

/** Forums complete `[url=shop.example]` themselves. */
function withScheme(target: string): string {
  return /^[\w-]+\.[\w-]/.test(target) ? `http://${target}` : target;
}
