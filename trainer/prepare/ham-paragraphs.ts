// Articles as ham beside comments as spam would teach that whatever is short is spam. A paragraph of ham is ham too,
// so then each long ham post also lends one as an example.

import { PARAGRAPH } from "../../shared/base/text-flags.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Surface } from "../../shared/text/layout.ts";
import { sliceOf } from "../../shared/text/layout.ts";

/** Of the classes' median lengths. */
const MIN_RATIO = 2;
// In characters.
const MIN_POST = 800;
const MIN_PARAGRAPH = 100;
const MAX_PARAGRAPH = 500;

export function needsHamParagraphs(labelled: Row[]): boolean {
  const median = (label: Label): number => {
    const lengths = labelled.filter((row) => row.label === label).map(({ content }) => content.length);
    return lengths.sort((a, b) => a - b)[lengths.length >> 1];
  };
  return median("ham") >= MIN_RATIO * median("spam");
}

/** One of the post's paragraphs, which `turn` picks. Undefined for a short post. */
export function paragraphOf(surface: Surface, turn: number): Surface | undefined {
  const { length } = surface.codes;
  if (length < MIN_POST) return undefined;
  const ends = [0];
  for (let i = 0; i < length; i++) {
    const size = i - ends[ends.length - 1];
    if (size >= MAX_PARAGRAPH || (size >= MIN_PARAGRAPH && surface.flags[i] & PARAGRAPH)) ends.push(i + 1);
  }
  const chosen = turn % (ends.length - 1);
  return sliceOf(surface, ends[chosen], ends[chosen + 1]);
}
