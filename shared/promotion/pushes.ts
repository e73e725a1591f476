// The ways of promoting something that real readers seldom use.
import type { PostView } from "../text/post-view.ts";
import type { Promotion } from "./promotions.ts";

const HOME_PAGE = /^(?:\w+:\/\/)?[^/?#]+\/?#?$/;
const TYPED_ANCHOR = /<a\s|\[url/i;

export type Push = "contact" | "keywordAnchor" | "authorPage" | "hiddenPromotions";

/** Typed as markup into a text that has no other, with words in place of its address. */
function hasKeywordAnchor({ surface, post }: PostView, promoted: Promotion[]): boolean {
  const hasKeywords = ({ kind, placed, target }: Promotion): boolean =>
    kind === "link" && Boolean(placed?.link.anchor) && !placed?.link.anchor.toLowerCase().includes(target);
  return promoted.some(hasKeywords) && surface.tags.every(({ link }) => link) && TYPED_ANCHOR.test(post.content);
}

export function pushesOf(view: PostView, promoted: Promotion[]): Record<Push, number | boolean> {
  return {
    contact: promoted.some(({ kind }) => kind === "contact"),
    keywordAnchor: hasKeywordAnchor(view, promoted),
    authorPage: promoted.some(({ kind, url }) => kind === "site" && url !== undefined && !HOME_PAGE.test(url)),
    hiddenPromotions: Math.log2(1 + promoted.filter(({ placed }) => placed?.link.hidden).length),
  };
}
