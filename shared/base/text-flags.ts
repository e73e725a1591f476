// What describes a piece of a rendered post, and later each of its characters. AssemblyScript reads this file too.

export const MARKUP = 1;
export const CODE = 2;
export const ANCHOR = 4;
export const HIDDEN = 8;
/** On a space that stands for a line break or for several spaces. */
export const WIDE = 16;
/** On a space that stands for a blank line. */
export const PARAGRAPH = 32;
/** Markup to a browser, but shown by a host that escapes or strips it. */
export const UNRENDERED = 64;
export const TITLE = 128;
