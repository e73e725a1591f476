const ZERO = String.raw`0*\.?0+(?:[a-z]{1,4}|%)?`;
const END = "(?:!important)?(?:;|$)";
const HIDING = new RegExp(
  `(?:^|;)(?:${[
    "display:none",
    String.raw`opacity:(?:${ZERO}|0?\.0\d+)`,
    String.raw`color:(?:transparent|rgba\(\d+,\d+,\d+,${ZERO}\))`,
    String.raw`(?:text-indent|(?:margin-)?(?:left|top|right)):-\d{3,}[a-z%]*`,
    String.raw`transform:scale\(0\)`,
    String.raw`clip:rect\([01px,]+\)`,
  ].join("|")})${END}`,
);
const COLLAPSED = new RegExp(`(?:^|;)(?:max-)?(?:height|width):(?:0[a-z%]{0,4}|[12]px)${END}`);
const FONT_SIZE = /(?:^|;)font(?:-size)?:([^;!]+)/;
const TINY = new RegExp(String.raw`^(?:${ZERO}|[01]?(?:\.\d+)?p[xt]|0?\.0\d*r?em|\d%)$`);
const RELATIVE_SIZE = /(?:\dem|%|inherit|larger|smaller)$/;
const VISIBILITY = /(?:^|;)visibility:(hidden|collapse|visible)/;
const COLOUR = /(?:^|;)color:([^;!]+)/;
const BACKGROUND = /(?:^|;)background(?:-color)?:([^;!]+)/;
const SIMPLE_SELECTOR = /^[a-z0-9]*([.#][\w-]+)$/i;
const MAX_STYLE_LENGTH = 2000;

/** A child element can undo all of these but `hidden`. Undefined means inherited. */
export interface Look {
  hidden: boolean;
  tiny: boolean | undefined;
  invisible: boolean | undefined;
  colour: string | undefined;
  background: string | undefined;
}

export function readStyle(style: string): Look {
  const css = style
    .replace(/\s+/g, "")
    .slice(0, MAX_STYLE_LENGTH)
    .replace(/\/\*[^*]*\*\//g, "")
    .toLowerCase();
  const size = FONT_SIZE.exec(css)?.[1];
  const visibility = VISIBILITY.exec(css)?.[1];
  return {
    // A responsive video's box has no height, and padding in its place.
    hidden:
      HIDING.test(css) ||
      (css.includes("overflow:hidden") && COLLAPSED.test(css) && !/padding-(?:top|bottom):[1-9]/.test(css)),
    tiny: size ? TINY.test(size) || (RELATIVE_SIZE.test(size) && undefined) : undefined,
    invisible: visibility ? visibility !== "visible" : undefined,
    colour: COLOUR.exec(css)?.[1],
    background: BACKGROUND.exec(css)?.[1],
  };
}

/** The `.class` and `#id` selectors that a style sheet hides. */
export function hiddenSelectors(sheet: string): string[] {
  return sheet.split("}").flatMap((rule) => {
    const [selectors, body] = rule.split("{");
    const { hidden, tiny, invisible } = readStyle(body ?? "");
    if (!(hidden || tiny || invisible)) return [];
    return selectors.split(",").flatMap((selector) => SIMPLE_SELECTOR.exec(selector.trim())?.[1] ?? []);
  });
}

/** One spelling for the colours that text is usually hidden in. */
export function colourKey(colour: string): string {
  const value = colour.toLowerCase().replace("#", "");
  if (value === "white" || value === "rgb(255,255,255)") return "ffffff";
  if (value === "black" || value === "rgb(0,0,0)") return "000000";
  return /^[0-9a-f]{3}$/.test(value) ? value.replace(/./g, "$&$&") : value;
}
