// From an element's winning declarations and its parent's look, to whether its text can be seen.

import type { Values } from "./properties.ts";
import type { Colour } from "./values.ts";
import { colourOf, fontSizeOf, fractionOf, pixelsOf, ROOT_FONT_SIZE } from "./values.ts";

/** A colour is undefined where it is the site's own, or is not worked out. */
export interface Look {
  /** It is out of sight with all that is in it, which no child can undo. */
  readonly gone: boolean;
  readonly invisible: boolean;
  readonly opacity: number;
  readonly fontSize: number;
  readonly colour: Colour | undefined;
  /** What the letters are filled with: by default, `colour`. */
  readonly fill: Colour | "colour" | undefined;
  readonly backdrop: Colour | undefined;
  /** A background clipped to the text draws its letters, whatever their colour. */
  readonly painted: boolean;
  readonly shadowed: boolean;
  readonly stroked: boolean;
}

export const PLAIN_LOOK: Look = {
  gone: false,
  invisible: false,
  opacity: 1,
  fontSize: ROOT_FONT_SIZE,
  colour: undefined,
  fill: "colour",
  backdrop: undefined,
  painted: false,
  shadowed: false,
  stroked: false,
};

const BLACK: Colour = { r: 0, g: 0, b: 0, a: 1 };
const MIN_OPACITY = 0.1;
// In pixels.
const MIN_FONT_SIZE = 2;
const MAX_COLLAPSED_SIZE = 2;
const OFF_SCREEN = -500;
/** In each of red, green and blue, out of 255. */
const MAX_UNSEEN_DIFFERENCE = 8;
/** Most styles have only these, which move nothing out of sight. */
const ONLY_PAINTS = /^(?:color|font-size|background-)/;
const SCALED_TO_NOTHING = /scale[xy]?\((?:[^,)]*,)?\s*0*\.?0+%?\s*[,)]/;
const CLIPPED_TO_NOTHING = /^(?:inset\(\s*(?:[5-9]\d|100)%\s*\)|circle\(\s*0[a-z%]*\s*\))$/;
const EMPTY_RECTANGLE = /^rect\((?:[\s,]*(?:0|[01]px)){4}\s*\)$/;

/** For a property that children inherit. */
function inherited<T>(value: string | undefined, parents: T, initial: T, read: (value: string) => T): T {
  if (value === undefined || value === "inherit" || value === "unset" || value.startsWith("revert")) return parents;
  return value === "initial" ? initial : read(value);
}

function isOutOfSight(values: Values, isBlock: boolean, fontSize: number): boolean {
  const { display, position = "", float = "", transform = "" } = values;
  if (display === "none") return true;
  if (display === "contents" || Object.keys(values).every((name) => ONLY_PAINTS.test(name))) return false;
  const pixels = (name: keyof Values): number => pixelsOf(values[name], fontSize) ?? Number.NaN;
  const isOffScreen = (name: keyof Values): boolean => pixels(name) <= OFF_SCREEN;
  const isAbsolute = position === "absolute" || position === "fixed";
  const isMoved =
    (isAbsolute || position === "relative") && (isOffScreen("left") || isOffScreen("top") || isOffScreen("right"));
  if (isMoved || isOffScreen("margin-left") || CLIPPED_TO_NOTHING.test(values["clip-path"] ?? "")) return true;

  // The rest does nothing to text that runs in a line.
  const isInline =
    display === undefined || display.startsWith("revert") ? !isBlock : /^(?:inline|initial|unset)$/.test(display);
  if (isInline && !isAbsolute && float !== "left" && float !== "right") return false;
  const isCollapsed = (size: "width" | "height"): boolean =>
    pixels(size) <= MAX_COLLAPSED_SIZE || pixels(`max-${size}`) <= MAX_COLLAPSED_SIZE;
  // A responsive video's box has no height, and padding in its place.
  const isPadded = pixels("padding-top") > 0 || pixels("padding-bottom") > 0;
  return (
    values["content-visibility"] === "hidden" ||
    isOffScreen("text-indent") ||
    isOffScreen("margin-top") ||
    SCALED_TO_NOTHING.test(transform) ||
    (pixelsOf(/translate[xy]?\(\s*([^\s,)]+)/.exec(transform)?.[1], fontSize, 0) ?? 0) <= OFF_SCREEN ||
    (isAbsolute && EMPTY_RECTANGLE.test(values.clip ?? "")) ||
    (/hidden|clip/.test(values.overflow ?? "") && (isCollapsed("width") || (isCollapsed("height") && !isPadded)))
  );
}

function backgroundOf(values: Values, colour: Colour | undefined, parent: Look): Pick<Look, "backdrop" | "painted"> {
  const given = values["background-color"] ?? "initial";
  const hasImage = values["background-image"]?.endsWith(")") ?? false;
  const isUnset = /^(?:inherit|initial|unset|revert)/.test(given);
  const own = isUnset ? undefined : given === "currentcolor" ? colour : colourOf(given);
  if (!hasImage && (isUnset || own?.a === 0)) return parent;
  if (values["background-clip"] === "text") return { backdrop: parent.backdrop, painted: true };
  return { backdrop: !hasImage && own?.a === 1 ? own : undefined, painted: false };
}

export function lookOf(given: Values, parent: Look, isBlock: boolean): Look {
  // Text that fades or slides in starts out unseen.
  const isAnimated = !/^(?:none|inherit|initial|unset|revert.*)$/.test(given.animation ?? "none");
  const values = isAnimated ? { ...given, opacity: undefined, transform: undefined } : given;
  const fontSize = inherited(
    values["font-size"],
    parent.fontSize,
    ROOT_FONT_SIZE,
    (value) => fontSizeOf(value, parent.fontSize) ?? ROOT_FONT_SIZE,
  );
  const colour = inherited(values.color, parent.colour, BLACK, (value) =>
    value === "currentcolor" ? parent.colour : colourOf(value),
  );
  const { backdrop, painted } = backgroundOf(values, colour, parent);
  return {
    gone: parent.gone || isOutOfSight(values, isBlock, fontSize),
    invisible: inherited(values.visibility, parent.invisible, false, (value) => /^(?:hidden|collapse)$/.test(value)),
    opacity: parent.opacity * Math.max(0, Math.min(1, fractionOf(values.opacity) ?? 1)),
    fontSize,
    colour,
    fill: inherited(values["-webkit-text-fill-color"], parent.fill, "colour", (value) =>
      value === "currentcolor" ? "colour" : colourOf(value),
    ),
    backdrop,
    painted,
    shadowed: inherited(values["text-shadow"], parent.shadowed, false, (value) => value !== "none"),
    stroked: inherited(values["-webkit-text-stroke"], parent.stroked, false, (value) =>
      /[1-9]|thi/.test(value.split(" ")[0]),
    ),
  };
}

/** Nothing inside it can be made to show. */
export function isGone({ gone, opacity }: Look): boolean {
  return gone || opacity < MIN_OPACITY;
}

/** Not even a picture in it shows. */
export function hidesEverything(look: Look): boolean {
  return look.invisible || isGone(look);
}

export function hidesText(look: Look): boolean {
  if (hidesEverything(look) || look.fontSize < MIN_FONT_SIZE) return true;
  const { backdrop } = look;
  const ink = look.fill === "colour" ? look.colour : look.fill;
  if (!ink || look.painted || look.shadowed || look.stroked) return false;
  if (ink.a * look.opacity < MIN_OPACITY) return true;
  if (!backdrop) return false;
  const difference = Math.max(Math.abs(ink.r - backdrop.r), Math.abs(ink.g - backdrop.g), Math.abs(ink.b - backdrop.b));
  return difference <= MAX_UNSEEN_DIFFERENCE;
}
