import type { Evidence } from "../features/familiarity.ts";
import { isKnownWord } from "../features/familiarity.ts";
import { NO_PLACEHOLDER } from "../text/placeholders.ts";
import type { PostView } from "../text/post-view.ts";

const MAX_TOKENS = 12;

/** "Great post, thanks for sharing": a few common words, that lead nowhere. Spammers sign such words, and readers write them too. */
export function isCommonplace({ tokens, links, post }: PostView, evidence: Evidence): boolean {
  if (tokens.count > MAX_TOKENS || links.length > 0 || post.authorUrl) return false;
  return tokens.hashes.every(
    (hash, token) => tokens.placeholders[token] === NO_PLACEHOLDER && isKnownWord(evidence, hash),
  );
}
