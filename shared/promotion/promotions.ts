// Where a post sends its readers. Spam needs somewhere to send them, in any language.
import { textOf } from "../base/characters.ts";
import { CODE } from "../base/text-flags.ts";
import { hostOfSite } from "../markup/url.ts";
import type { Post } from "../post/post.ts";
import { blogKey, withoutWww } from "../post/subjects.ts";
import type { PlacedLink } from "../text/layout.ts";
import { phoneEnding } from "../text/phone-numbers.ts";
import { EMAIL_PLACEHOLDER, indicesOf, TEL_PLACEHOLDER } from "../text/placeholders.ts";
import type { PostView } from "../text/post-view.ts";
import { kindOfHost } from "./known-hosts.ts";
import { quotesOnly } from "./quotes.ts";

/**
 * `link` is to a little-known host, `page` to one where anyone can publish, and `site` is the author's. A `picture` is one
 * that has few words beside it.
 */
export type PromotionKind = "link" | "page" | "site" | "contact" | "picture";

export interface Promotion {
  kind: PromotionKind;
  /** A little-known host; or else a whole address, a number or an id. */
  target: string;
  /** Of a link or a site. */
  host?: string;
  url?: string;
  placed?: PlacedLink;
}

export interface Promotions {
  promoted: Promotion[];
  /** Links to hosts that people cite, and to the post's own blog. */
  cited: PlacedLink[];
  own: PlacedLink[];
  /** All that it promotes stands in a quotation, as in a warning. */
  isQuoted: boolean;
}

const MAX_TOKENS_BESIDE_PICTURE = 12;
const MAX_ADDRESS = 200;
/** Ids are looked for in so many characters at each end of a post. */
const READ_FOR_IDS = 2000;

const MESSENGERS =
  "whats ?app|telegram|wechat|kakao(?:talk)?|skype|viber|line(?= ?id| ?@)|ライン|テレグラム|телеграм\\S{0,2}|ватсап|微信|威信|薇信|카톡|qq|vx";
const MESSENGER_ID = new RegExp(
  String.raw`(?<![a-zァ-ー])(?:${MESSENGERS})(?: ?id|号)?(?: ?[:：] ?@?| @|(?=[\s+]*\d{5}) ?)(\+?\w[\w.-]{3,31})`,
  "gi",
);
/** "Telegram: worth a try" gives none. */
const SURELY_AN_ID = /[\d_@号]|id ?[:：]/i;
/** Ethereum's, and Bitcoin's two kinds and Tron's. */
const WALLET = /\b(?:0x[\da-fA-F]{40}|bc1[\da-z]{38,59}|(?![\da-f]+\b)[13T][1-9A-HJ-NP-Za-km-z]{32,33})(?![\w/+=])/g;
const MIN_WALLET = 33;
const AT = "@".charCodeAt(0);

const bareAddress = (url: string): string => withoutWww(blogKey(url.slice(0, MAX_ADDRESS).split("#")[0]));

/** Blogs may share a host, each under a path of its own. */
function ownAddresses({ blog, url }: Post): (address: string) => boolean {
  if (!blog && !url) return () => false;
  const own = bareAddress(blog ?? hostOfSite(url ?? "") ?? "");
  return (address) => own !== "" && address.startsWith(own) && /^(?:$|[/?])/.test(address.slice(own.length));
}

function promotionOf(host: string, url: string, address: string, unknown: "link" | "site"): Promotion | undefined {
  const kind = kindOfHost(host);
  if (kind === "cited") return undefined;
  if (!kind) return { kind: unknown, target: withoutWww(host), host, url };
  return { kind: kind === "messenger" ? "contact" : unknown === "site" ? "site" : "page", target: address, host };
}

function contactsIn({ post: { content }, tokens, text, surface }: PostView): string[] {
  const spelt = (placeholder: number): string[] =>
    indicesOf(placeholder, tokens.placeholders)
      // @name@host mentions someone.
      .filter((i) => !(surface.flags[text.origins[tokens.starts[i]]] & CODE) && text.codes[tokens.starts[i] - 1] !== AT)
      .map((i) => textOf(text.codes, tokens.starts[i], tokens.ends[i]));
  const ends =
    content.length > 2 * READ_FOR_IDS ? `${content.slice(0, READ_FOR_IDS)}\n${content.slice(-READ_FOR_IDS)}` : content;
  let hasLongWord = false;
  for (let i = 0; ends && i < tokens.count && !hasLongWord; i++)
    hasLongWord = tokens.ends[i] - tokens.starts[i] >= MIN_WALLET;
  return [
    ...spelt(TEL_PLACEHOLDER).map((phone) => phoneEnding(phone.replace(/\D/g, ""))),
    ...spelt(EMAIL_PLACEHOLDER),
    ...(ends ? [...ends.matchAll(MESSENGER_ID)] : []).flatMap(([all, id]) =>
      SURELY_AN_ID.test(all) ? id.toLowerCase() : [],
    ),
    ...((hasLongWord && ends.match(WALLET)) || []),
  ];
}

function findPromotions(view: PostView): Promotions {
  const { post, links } = view;
  const isOwn = ownAddresses(post);
  const found: Promotions = { promoted: [], cited: [], own: [], isQuoted: false };
  for (const placed of links) {
    const { host, url } = placed.link;
    const address = bareAddress(url);
    const promotion = !isOwn(address) && promotionOf(host, url, address, "link");
    if (promotion) found.promoted.push(Object.assign(promotion, { placed }));
    else found[promotion === false ? "own" : "cited"].push(placed);
  }
  for (const target of contactsIn(view)) found.promoted.push({ kind: "contact", target });
  for (const { text, embeds, source = "" } of view.tokens.count <= MAX_TOKENS_BESIDE_PICTURE ? view.surface.tags : [])
    if (text === "img" && embeds) found.promoted.push({ kind: "picture", target: bareAddress(source) });
  const { authorUrl = "" } = post;
  const [host, address] = authorUrl ? [hostOfSite(authorUrl), bareAddress(authorUrl)] : [undefined, ""];
  const site = host && !isOwn(address) && promotionOf(host, authorUrl, address, "site");
  if (site) found.promoted.push(site);
  else
    found.isQuoted = quotesOnly(
      post.content,
      found.promoted.map(({ host, target }) => host ?? target),
    );
  return found;
}

const found = new WeakMap<PostView, Promotions>();

export function promotionsOf(view: PostView): Promotions {
  const promotions = found.get(view) ?? findPromotions(view);
  found.set(view, promotions);
  return promotions;
}

/** How many hidden links lead to something that no link in sight does. */
export function hiddenTargets(view: PostView): number {
  if (view.name === "visible") return 0;
  const { promoted } = promotionsOf(view);
  const shown = new Set(promoted.flatMap(({ placed, target }) => (placed && !placed.link.hidden ? target : [])));
  return promoted.filter(({ placed, target }) => placed && !shown.has(target)).length;
}

/** The stretches of the surface that spell a link to a well-known host, or to the post's own blog. */
export function wellKnownSpans(view: PostView): [start: number, end: number][] {
  const { promoted, cited, own } = promotionsOf(view);
  const pages = promoted.flatMap(({ kind, placed }) => (kind === "link" ? [] : (placed ?? [])));
  return [...cited, ...own, ...pages].map(({ start, end, link }) => [
    start,
    link.anchor.includes(withoutWww(link.host)) ? end + link.anchor.length : end,
  ]);
}
