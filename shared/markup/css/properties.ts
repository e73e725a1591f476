// Declarations as the longhands that bear on whether text is seen. One that a browser would drop gives none.

import { colourOf, fontSizeOf, fractionOf, isComputed, pixelsOf, ROOT_FONT_SIZE } from "./values.ts";

type ValueCheck = (value: string) => boolean;

const oneOf = (list: string): ValueCheck => {
  const words = new Set(list.split(" "));
  return (value) => words.has(value);
};
const isGlobal = oneOf("inherit initial unset revert revert-layer");
const isColour: ValueCheck = (value) => value === "currentcolor" || colourOf(value) !== undefined;
const isLength: ValueCheck = (value) => pixelsOf(value) !== undefined;
const isLengthOrAuto: ValueCheck = (value) => value === "auto" || isLength(value);
const isSize: ValueCheck = (value) =>
  /^(?:auto|none|(?:min|max|fit)-content)$/.test(value) || (pixelsOf(value) ?? -1) >= 0;
const isFontSize: ValueCheck = (value) => fontSizeOf(value, ROOT_FONT_SIZE) !== undefined;
const isImage: ValueCheck = (value) => /^(?:url|[\w-]*gradient|[\w-]*image-set)\(/.test(value);
const isFunctionOrNone: ValueCheck = (value) => value === "none" || value.endsWith(")");
const isBox = oneOf("text border-box padding-box content-box");
const DISPLAY =
  /^(?:none|contents|list-item|flow-root|ruby(?:-text)?|table-[a-z-]+|-webkit-(?:inline-)?(?:box|flex)|inline|(?:(?:inline[ -]|block )?(?:block|flex|grid|table|flow)))$/;

const LONGHANDS = {
  display: (value) => DISPLAY.test(value),
  visibility: oneOf("visible hidden collapse"),
  "content-visibility": oneOf("visible hidden auto"),
  opacity: (value) => fractionOf(value) !== undefined,
  "font-size": isFontSize,
  color: isColour,
  "-webkit-text-fill-color": isColour,
  "-webkit-text-stroke": (value) => value !== "",
  "text-shadow": (value) => value === "none" || /\d/.test(value),
  "background-color": isColour,
  "background-image": (value) => value === "none" || isImage(value),
  "background-clip": isBox,
  position: oneOf("static relative absolute fixed sticky"),
  float: oneOf("none left right inline-start inline-end"),
  left: isLengthOrAuto,
  top: isLengthOrAuto,
  right: isLengthOrAuto,
  "margin-left": isLengthOrAuto,
  "margin-top": isLengthOrAuto,
  "padding-top": isLength,
  "padding-bottom": isLength,
  "text-indent": isLength,
  width: isSize,
  height: isSize,
  "max-width": isSize,
  "max-height": isSize,
  overflow: (value) => value.split(" ").every(oneOf("visible hidden clip scroll auto overlay")),
  animation: (value) => value !== "",
  transform: isFunctionOrNone,
  clip: (value) => value === "auto" || value.startsWith("rect("),
  "clip-path": isFunctionOrNone,
} satisfies Record<string, ValueCheck>;

type Longhand = keyof typeof LONGHANDS;
export type Values = { [name in Longhand]?: string };

const isFontPrefix = oneOf(
  "normal italic oblique small-caps bold bolder lighter condensed expanded semi-condensed semi-expanded",
);
const isSystemFont = oneOf("caption icon menu message-box small-caption status-bar");
const isBackgroundWord = oneOf(
  "none repeat no-repeat repeat-x repeat-y space round scroll fixed local left right top bottom center cover contain auto / ,",
);

/** [style] [weight] size [/ line height] family */
function font(parts: string[]): Values | undefined {
  if (parts.length === 1 && isSystemFont(parts[0])) return { "font-size": "medium" };
  const at = parts.findIndex((part) => !isFontPrefix(part) && !/^[1-9]\d{0,3}$/.test(part));
  const hasFamily = parts.length > at + (parts[at + 1] === "/" ? 3 : 1);
  return at >= 0 && hasFamily && (isFontSize(parts[at]) || isComputed(parts[at]))
    ? { "font-size": parts[at] }
    : undefined;
}

function background(parts: string[]): Values | undefined {
  const checks = [isBackgroundWord, isImage, isBox, isLength, isColour, isComputed];
  if (!parts.every((part) => checks.some((check) => check(part)))) return undefined;
  return {
    "background-color": parts.find((part) => isColour(part) || isComputed(part)) ?? "transparent",
    "background-image": parts.find(isImage) ?? "none",
    "background-clip": parts.findLast(isBox) ?? "border-box",
  };
}

/** Top, right, bottom and left. */
function sides(parts: string[], check: ValueCheck): string[] | undefined {
  const [top, right = top, bottom = top, left = right] = parts;
  return parts.length <= 4 && parts.every((part) => check(part) || isComputed(part))
    ? [top, right, bottom, left]
    : undefined;
}

const SHORTHANDS = new Map<string, { longhands: Longhand[]; read: (parts: string[]) => Values | undefined }>([
  ["font", { longhands: ["font-size"], read: font }],
  ["background", { longhands: ["background-color", "background-image", "background-clip"], read: background }],
  [
    "margin",
    {
      longhands: ["margin-top", "margin-left"],
      read(parts) {
        const values = sides(parts, isLengthOrAuto);
        return values && { "margin-top": values[0], "margin-left": values[3] };
      },
    },
  ],
  [
    "padding",
    {
      longhands: ["padding-top", "padding-bottom"],
      read(parts) {
        const values = sides(parts, isLength);
        return values && { "padding-top": values[0], "padding-bottom": values[2] };
      },
    },
  ],
  [
    "inset",
    {
      longhands: ["top", "right", "left"],
      read(parts) {
        const values = sides(parts, isLengthOrAuto);
        return values && { top: values[0], right: values[1], left: values[3] };
      },
    },
  ],
  ["all", { longhands: Object.keys(LONGHANDS) as Longhand[], read: () => undefined }],
]);
const ALIASES = new Map(
  Object.entries({
    "-webkit-background-clip": "background-clip",
    "-webkit-text-stroke-width": "-webkit-text-stroke",
    "animation-name": "animation",
    "-webkit-transform": "transform",
    "-webkit-opacity": "opacity",
  }),
);

export function isRead(property: string): boolean {
  return Object.hasOwn(LONGHANDS, property) || SHORTHANDS.has(property) || ALIASES.has(property);
}

/** `property` must be one that `isRead`, and `parts` are its value's words, functions and separators. */
export function longhandsOf(property: string, parts: string[]): Values | undefined {
  if (parts.length === 0) return undefined;
  const value = parts.join(" ");
  const shorthand = SHORTHANDS.get(property);
  if (!shorthand) {
    const name = (ALIASES.get(property) ?? property) as Longhand;
    return isGlobal(value) || isComputed(value) || LONGHANDS[name](value) ? { [name]: value } : undefined;
  }
  const isWhole = isGlobal(value) || (parts.length === 1 && isComputed(value));
  return isWhole ? Object.fromEntries(shorthand.longhands.map((name) => [name, value])) : shorthand.read(parts);
}
