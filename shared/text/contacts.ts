import { ANCHOR, CODE, HIDDEN } from "../base/text-flags.ts";
import { hostOfSite } from "../markup/url.ts";
import type { ParsedPost } from "./parsed-post.ts";
import { bareLinks, phonesIn } from "./post-view.ts";

/** Where a post sends its readers, shown or hidden. */
export interface Contacts {
  /** Also those that its markup names, and its author's site. */
  hosts: Set<string>;
  phones: Set<string>;
}

/** `visit` sees each part of the post on the way, which saves a very long one from being rendered again. */
export function contactsOf(parsed: ParsedPost, visit?: (part: ParsedPost) => void): Contacts {
  const { authorUrl = "", format } = parsed.post;
  const [hosts, phones] = [new Set<string>(), new Set<string>()];
  // Without a format, what looks like code may be linked.
  const skipped = format ? ANCHOR | CODE : ANCHOR;
  // A view has the bare addresses in all other text already.
  const isLeftOut = (flags: number): boolean => (flags & (HIDDEN | CODE)) !== 0 && !(flags & skipped);
  const add = (host: string | undefined): void => {
    if (host) hosts.add(host);
  };
  parsed.forEachPart((part) => {
    for (const { link, embeds } of part.pieces) add(link?.host ?? embeds);
    for (const view of part.views()) {
      for (const { link } of view.links.concat(bareLinks(view, isLeftOut))) add(link.host);
      for (const phone of phonesIn(view)) phones.add(phone);
    }
    visit?.(part);
  });
  add(hostOfSite(authorUrl));
  return { hosts, phones };
}
