import type { Values } from "./css/properties.ts";
import { colourOf, UNKNOWN } from "./css/values.ts";
import type { ElementKind } from "./elements.ts";

/** Marks a code element that may be none, because the host did not say which markup it renders. */
export const GUESSED = "data-guessed";

export const READ_ATTRIBUTES = [
  "style",
  "hidden",
  "class",
  "id",
  "color",
  "bgcolor",
  "size",
  "media",
  "width",
  GUESSED,
] as const;

/** The attributes that bear on what a reader sees or where a link leads. */
export type Attributes = { [name in (typeof READ_ATTRIBUTES)[number] | "target"]?: string };

const MAX_CLASSES = 20;
const TAKES_BGCOLOR = /^(?:body|marquee|table|tbody|td|tfoot|th|thead|tr)$/;

/** Old attributes may leave the # out. */
function legacyColour(given: string): string | undefined {
  const value = given.trim().toLowerCase();
  return [value, `#${value}`].find((colour) => colourOf(colour)?.a === 1);
}

/** The styles that an element has by its name and its old attributes. */
export function hintsOf({ name }: ElementKind, attributes: Attributes): Values | undefined {
  let hints: Values | undefined;
  const hint = (property: keyof Values, value: string | undefined): void => {
    if (value) hints = { ...hints, [property]: value };
  };
  if (attributes.hidden !== undefined) hint("display", "none");
  if (name === "a" && attributes.target !== undefined) hint("color", UNKNOWN);
  if (name === "font" && attributes.color) hint("color", legacyColour(attributes.color));
  if (name === "font" && /\d/.test(attributes.size ?? "")) hint("font-size", "medium");
  if (attributes.bgcolor && TAKES_BGCOLOR.test(name)) hint("background-color", legacyColour(attributes.bgcolor));
  return hints;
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
