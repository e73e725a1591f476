import { ANCHOR, CODE, HIDDEN } from "../base/text-flags.ts";
import { destinationsOf, phoneOf } from "../markup/destinations.ts";
import { slicesOf } from "../markup/parts.ts";
import type { Address } from "../markup/url.ts";
import { addressesIn } from "./loose-text.ts";
import type { ParsedPost } from "./parsed-post.ts";
import { addressOf, authorsSite } from "./parsed-post.ts";
import { bareLinks, phonesIn, typedAddress } from "./post-view.ts";

/** Where a post sends its readers, shown or hidden. */
export interface Contacts {
  /** Also those that its markup names, its author's site, and where a redirector among them leads. */
  addresses: Address[];
  hosts: Set<string>;
  phones: Set<string>;
}

/** `visit` sees each part of the post on the way, which saves a very long one from being rendered again. */
export function contactsOf(parsed: ParsedPost, visit?: (part: ParsedPost) => void): Contacts {
  const { post, workspace } = parsed;
  const byUrl = new Map<string, Address>();
  const phones = new Set<string>();
  // Without a format, what looks like code may be linked.
  const skipped = post.format ? ANCHOR | CODE : ANCHOR;
  // A view has the bare addresses in all other text already.
  const isLeftOut = (flags: number): boolean => (flags & (HIDDEN | CODE)) !== 0 && !(flags & skipped);
  const addPhone = (phone: string | undefined): unknown => phone && phones.add(phone);
  const add = (address: Address): void => {
    if (byUrl.has(address.url)) return;
    for (const destination of destinationsOf(address)) {
      byUrl.set(destination.url, destination);
      addPhone(phoneOf(destination.url, destination.host));
    }
  };
  parsed.forEachPart((part) => {
    const markup: string[] = [];
    for (const one of part.pieces) {
      if (one.link || one.embeds) addressOf(one).forEach(add);
      else if (one.source && one.text) addPhone(phoneOf(one.source));
      else if (one.source) markup.push(one.source);
    }
    if (markup.length > 0)
      for (const text of slicesOf(markup.join("\n"))) addressesIn(text, workspace.kernel).forEach(add);
    for (const view of part.views()) {
      for (const placed of view.links.concat(bareLinks(view, isLeftOut))) add(typedAddress(view, placed));
      phonesIn(view).forEach(addPhone);
    }
    visit?.(part);
  });
  authorsSite(post).forEach(add);
  if (parsed.signature) phonesIn(parsed.signature).forEach(addPhone);
  const addresses = [...byUrl.values()];
  return { addresses, hosts: new Set(addresses.map(({ host }) => host)), phones };
}
