// Finding a post's ties. Stored data depends on their hashes.
import { fingerprint } from "../base/hash.ts";
import { signatureOf } from "../text/near-duplicates.ts";
import type { PostView } from "../text/post-view.ts";
import type { Kernel } from "../wasm/kernel.ts";
import type { Promotion } from "./promotions.ts";
import { promotionsOf } from "./promotions.ts";
import { pushesOf } from "./pushes.ts";
import type { Tie } from "./tie.ts";
import { MAX_PROMOTED_TIES, TIE_DIGITS } from "./tie.ts";

/** Many people write the same greeting, or leave a new blog's first post as it came. A text that promotes something may be shorter. */
const MIN_TOKENS = { plain: 25, promoting: 8 };
/** Two texts that share 80% of their word pairs share one of these stretches of their MinHash signatures three times in four. */
const BANDS = [0, 3];
const BAND_LENGTH = 3;
const MAX_ADDRESS = 300;
/** An article's address has a date or a post's number. Or it has three words joined, as a shop's pages have too. */
const NUMBERED = /\/(?:19|20)\d\d[/-]?[01]\d|[?&](?:p|id)=\d{3}|\/(?:news|articles?|story|archives)\/\S*\d{4}/i;
const WORDED = /^(?:\w+:\/\/)?[^/?#]+\/[^?#]*(?:\d{4}|\p{L}[-_]\p{L}+[-_]\p{L})/u;
const SHOP = /\/(?:products?|shop|store|items?|offers?|services?|buy)\b/i;

const hashOf = (text: string): string => fingerprint(`tie:${text}`).slice(0, TIE_DIGITS);

const isArticle = (url: string, isPushed: boolean): boolean =>
  !SHOP.test(url) && (NUMBERED.test(url) || (!isPushed && WORDED.test(url)));

function kindOf({ kind, url }: Promotion): Tie["kind"] {
  if (kind === "contact") return "contact";
  return url === undefined ? "address" : "host";
}

/** What it promotes comes first. */
export function tiesOf(view: PostView, kernel: Kernel): Tie[] {
  const { promoted, isQuoted } = promotionsOf(view);
  const isPushed = Object.values(pushesOf(view, promoted)).some(Boolean);
  const byTarget = new Map<string, Tie>();
  for (const promotion of promoted) {
    const { kind, target: value, url = "" } = promotion;
    const isCited =
      isQuoted || (kind === "link" && !promotion.placed?.link.hidden && isArticle(url.slice(0, MAX_ADDRESS), isPushed));
    const known = byTarget.get(value);
    if (known) known.isCited &&= isCited;
    else if (byTarget.size < MAX_PROMOTED_TIES)
      byTarget.set(value, { hash: hashOf(value), kind: kindOf(promotion), value, isCited });
  }
  const ties = [...byTarget.values()];
  const { hashes } = view.tokens;
  if (hashes.length < (ties.length > 0 ? MIN_TOKENS.promoting : MIN_TOKENS.plain)) return ties;
  const signature = signatureOf(hashes, kernel);
  const texts = BANDS.map((start) => hashOf(signature.subarray(start, start + BAND_LENGTH).join(" ")));
  return [...ties, ...texts.map((hash) => ({ hash, kind: "text" as const }))];
}
