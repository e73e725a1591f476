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
  const [hosts, phones] = [new Set<string | undefined>(), new Set<string>()];
  // Without a format, what looks like code may be linked.
  const skipped = format ? ANCHOR | CODE : ANCHOR;
  parsed.forEachPart((part) => {
    for (const { link, embeds } of part.pieces) hosts.add(link?.host ?? embeds);
    // A view has the bare addresses in all other text already.
    const hasMore = part.pieces.some(({ flags }) => flags & (HIDDEN | CODE));
    for (const view of part.views()) {
      for (const { link } of hasMore ? bareLinks(view, skipped) : view.links) hosts.add(link.host);
      for (const phone of phonesIn(view)) phones.add(phone);
    }
    visit?.(part);
  });
  hosts.add(hostOfSite(authorUrl));
  for (const none of [undefined, ""]) hosts.delete(none);
  return { hosts: hosts as Set<string>, phones };
}
