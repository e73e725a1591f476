// What a label blames. Spam hides its pitch in other people's words, so those take no blame for a link.
import { hashText } from "../base/hash.ts";
import { promotionsOf } from "../promotion/promotions.ts";
import { pushesOf } from "../promotion/pushes.ts";
import type { PostView } from "../text/post-view.ts";

const MAX_TARGETS = 20;
const MAX_WORDS = 50;

/** As hashes. */
export interface Pitch {
  /** What the post promotes; or its first words, if it promotes nothing. */
  terms: number[];
  isWords: boolean;
  /** How it promotes that. */
  manner: number[];
}

export function pitchOf(view: PostView): Pitch {
  const { promoted } = promotionsOf(view);
  if (promoted.length === 0) {
    const { hashes, firsts, count } = view.tokens;
    const terms: number[] = [];
    for (let i = 0; i < Math.min(count, MAX_WORDS); i++) if (firsts[i] === i) terms.push(hashes[i]);
    return { terms, isWords: true, manner: [] };
  }
  // Seeds of their own keep these apart from words.
  return {
    terms: [...new Set(promoted.map(({ target }) => hashText(target, 0)))].slice(0, MAX_TARGETS),
    isWords: false,
    manner: Object.entries(pushesOf(view, promoted)).flatMap(([name, is]) => (is ? hashText(name, 1) : [])),
  };
}
