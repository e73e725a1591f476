import type { Values } from "./css/properties.ts";
import { colourOf, UNKNOWN } from "./css/values.ts";
import type { ElementKind } from "./elements.ts";

/** Marks a code element that may be none, because the host did not say which markup it renders. */
export const GUESSED = "data-guessed";

/** The attributes that bear on what a reader sees or where a link leads. */
export type Attributes = Record<
  "target" | "style" | "hidden" | "class" | "id" | "color" | "bgcolor" | "size" | "media" | "width" | typeof GUESSED,
  string | undefined
>;

/** Every key is there, so that the engine meets objects of one shape. */
export function noAttributes(): Attributes {
  return {
    target: undefined,
    style: undefined,
    hidden: undefined,
    class: undefined,
    id: undefined,
    color: undefined,
    bgcolor: undefined,
    size: undefined,
    media: undefined,
    width: undefined,
    "data-guessed": undefined,
  };
}

const MAX_CLASSES = 20;
const TAKES_BGCOLOR = /^(?:body|marquee|table|tbody|td|tfoot|th|thead|tr)$/;

/** Old attributes may leave the # out. */
function legacyColour(given: string): string | undefined {
  const value = given.trim().toLowerCase();
  return [value, `#${value}`].find((colour) => colourOf(colour)?.a === 1);
}

/** Whether `hintsOf` or a style attribute may say anything of it. */
export function hasOwnStyle({ name }: ElementKind, attributes: Attributes): boolean {
  const { style, hidden, color, size, bgcolor, target } = attributes;
  return (style ?? hidden ?? color ?? size ?? bgcolor ?? (name === "a" ? target : undefined)) !== undefined;
}

/** The same for elements whose own styles are. */
export function ownStyleKey({ name }: ElementKind, attributes: Attributes): string {
  const { style = "", hidden, color = "", size = "", bgcolor = "", target } = attributes;
  const marks = (hidden === undefined ? "" : "h") + (target === undefined ? "" : "t");
  return `${name} ${marks} ${color.length} ${size.length} ${bgcolor.length} ${color}${size}${bgcolor}${style}`;
}

/** The styles that an element has by its name and its old attributes. */
export function hintsOf({ name }: ElementKind, attributes: Attributes): Values | undefined {
  const { hidden, target, color, size = "", bgcolor } = attributes;
  const hints: Values = {};
  const ink = name === "font" && color ? legacyColour(color) : name === "a" && target !== undefined && UNKNOWN;
  const backdrop = bgcolor && TAKES_BGCOLOR.test(name) && legacyColour(bgcolor);
  if (hidden !== undefined) hints.display = "none";
  if (ink) hints.color = ink;
  if (name === "font" && /\d/.test(size)) hints["font-size"] = "medium";
  if (backdrop) hints["background-color"] = backdrop;
  return Object.keys(hints).length > 0 ? hints : undefined;
}

/** As selectors spell them. */
export function selectorKeys({ name }: ElementKind, { id, class: classes }: Attributes): string[] {
  const keys = classes?.split(/\s+/, MAX_CLASSES).map((one) => `.${one}`) ?? [];
  return id ? [name, `#${id}`, ...keys] : [name, ...keys];
}

/** An image larger than a pixel, or an icon. */
export function isPicture({ name }: ElementKind, attributes: Attributes): boolean {
  if (name === "img") return !/^[01](?:px)?$/.test(attributes.width ?? "");
  return name === "svg" || name === "video" || ((name === "i" || name === "span") && Boolean(attributes.class));
}
