// The CSS values that bear on whether text is seen. Each is in lower case.

import type { RgbaColor } from "colord";
import { colord, extend } from "colord";
import names from "colord/plugins/names";

extend([names]);

export type Colour = RgbaColor;

export const ROOT_FONT_SIZE = 16;
const SCREEN_WIDTH = 1200;
const SCREEN_HEIGHT = 800;

const LENGTH = /^([+-]?(?:\d+|\d*\.\d+)(?:e[+-]?\d+)?)([a-z]{0,4}|%)$/;
const PIXELS_PER_UNIT = new Map(
  Object.entries({
    px: 1,
    pt: 4 / 3,
    pc: 16,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    q: 96 / 101.6,
    rem: ROOT_FONT_SIZE,
    vw: SCREEN_WIDTH / 100,
    vmax: SCREEN_WIDTH / 100,
    vh: SCREEN_HEIGHT / 100,
    vmin: SCREEN_HEIGHT / 100,
  }),
);
const EMS_PER_UNIT = new Map(Object.entries({ em: 1, ex: 0.5, ch: 0.5 }));

/** Undefined if `value` is no length. A percentage is of `whole`. */
export function pixelsOf(value: string | undefined, em = ROOT_FONT_SIZE, whole = SCREEN_WIDTH): number | undefined {
  const match = value === undefined ? null : LENGTH.exec(value);
  if (!match) return undefined;
  const [size, unit] = [Number(match[1]), match[2]];
  if (unit === "") return size === 0 ? 0 : undefined;
  const pixels =
    unit === "%" ? whole / 100 : (PIXELS_PER_UNIT.get(unit) ?? em * (EMS_PER_UNIT.get(unit) ?? Number.NaN));
  return Number.isNaN(pixels) ? undefined : size * pixels;
}

/** A number, or a percentage of 1. */
export function fractionOf(value: string | undefined): number | undefined {
  const match = value === undefined ? null : LENGTH.exec(value);
  if (!match || (match[2] !== "" && match[2] !== "%")) return undefined;
  return Number(match[1]) / (match[2] ? 100 : 1);
}

const SIZE_NAMES = new Map(
  Object.entries({
    "xx-small": "9px",
    "x-small": "10px",
    small: "13px",
    medium: "16px",
    large: "18px",
    "x-large": "24px",
    "xx-large": "32px",
    "xxx-large": "48px",
    smaller: "83.33%",
    larger: "120%",
  }),
);

export function fontSizeOf(value: string, parentSize: number): number | undefined {
  const size = pixelsOf(SIZE_NAMES.get(value) ?? value, parentSize, parentSize);
  return size !== undefined && size >= 0 ? size : undefined;
}

export function colourOf(value: string): Colour | undefined {
  // The library's table of names is a plain object.
  if (value === UNKNOWN || value in Object.prototype) return undefined;
  const colour = colord(value);
  return colour.isValid() ? colour.toRgb() : undefined;
}

/** Stands for a value that depends on the site or on the screen. */
export const UNKNOWN = "var(--unknown)";

/** A function that is not worked out here, such as `calc()`. It replaces an earlier value, and hides nothing. */
export function isComputed(value: string): boolean {
  return /^(?:var|calc|min|max|clamp|(?:ok)?l(?:ab|ch)|hwb|color|color-mix|light-dark)\(/.test(value);
}
