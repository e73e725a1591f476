export interface ElementKind {
  readonly name: string;
  /** Parts the words on either side. */
  readonly block: boolean;
  /** Has no closing tag. */
  readonly empty: boolean;
  /** A second one closes the first. */
  readonly closesItself: boolean;
  /** Holds program text, not words. */
  readonly program: boolean;
  /** The attribute that names another site. */
  readonly target: string | undefined;
}

const words = (list: string): string[] => list.split(" ");

const BLOCK = words(
  "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 head header hr html iframe li main marquee nav ol option p pre section select summary table " +
    "tbody td textarea tfoot th thead title tr ul",
);
const INLINE = words(
  "a abbr acronym area audio b base bdi bdo big blink button cite code col colgroup del dfn em embed font frame i img " +
    "input ins kbd label link map mark meta nobr noscript object param picture q rp rt ruby s samp script small source " +
    "span strike strong style sub sup svg template time tt u var video wbr",
);
const EMPTY = words("area base br col embed frame hr img input link meta param source wbr");
const CLOSES_ITSELF = words("a dd dt li option p td th tr");
const TARGETS = new Map([
  ...words("a area").map((name) => [name, "href"] as const),
  ...words("img iframe frame script embed").map((name) => [name, "src"] as const),
  ["form", "action"] as const,
]);

export function elementKind(name: string): ElementKind {
  return { name, block: false, empty: false, closesItself: false, program: false, target: undefined };
}

export const KNOWN_ELEMENTS: ReadonlyMap<string, ElementKind> = new Map(
  [...BLOCK, ...INLINE].map((name) => [
    name,
    {
      name,
      block: BLOCK.includes(name),
      empty: EMPTY.includes(name),
      closesItself: CLOSES_ITSELF.includes(name),
      program: name === "script" || name === "style",
      target: TARGETS.get(name),
    },
  ]),
);
