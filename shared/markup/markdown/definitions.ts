// Where a link leads, in its own brackets or by a definition elsewhere.

/** In angle brackets, or with balanced parentheses. */
export const DESTINATION: string = String.raw`<(?:[^<>\n\\]|\\.){0,2000}>|(?!<)(?:[^()\0- \\]|\\[!-~]|\\(?![!-~])|\((?:[^()\0- ]|\([^()\0- ]{0,200}\)){0,200}\)){1,2000}`;
export const TITLE: string = String.raw`"(?:[^"\\]|\\[^]){0,1000}"|'(?:[^'\\]|\\[^]){0,1000}'|\((?:[^()\\]|\\[^]){0,1000}\)`;

/** Between a link's parts. A line that goes on in a quote starts with its marks. */
export const GAP: string = String.raw`[ \t]{0,99}(?:\r?\n[ \t>]{0,12})?(?![ \t])`;

const MAX_DEFINITIONS = 10_000;

/** Entities are left for the HTML reader. */
export function urlOf(destination: string): string {
  const url = destination.startsWith("<") ? destination.slice(1, -1) : destination;
  return url.includes("\\") ? url.replace(/\\([!-/:-@[-`{-~])/g, "$1") : url;
}

const keyOf = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();

export class Definitions {
  /** The addresses that nothing has referred to. */
  readonly unused = new Set<string>();
  private readonly urls = new Map<string, string>();

  /** False if it is not taken, and must stay text. */
  add(label: string, url: string): boolean {
    const key = keyOf(label);
    if (!key || this.urls.has(key) || this.urls.size === MAX_DEFINITIONS || !/[./]/.test(url)) return false;
    this.urls.set(key, url);
    this.unused.add(url);
    return true;
  }

  urlFor(label: string): string | undefined {
    return this.urls.size > 0 ? this.urls.get(keyOf(label)) : undefined;
  }
}
