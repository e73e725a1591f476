import { hostOfSite, partsOfHost } from "../markup/url.ts";
import type { Post } from "../post/post.ts";

/** An author's name, and the words of their site. That there is a site at all is no evidence here. */
export function signatureText({ author = "", authorUrl = "" }: Post): string {
  const host = hostOfSite(authorUrl);
  if (!host) return `${author} ${authorUrl}`.trim();
  const name = host.slice(0, -partsOfHost(host).suffix.length || undefined).replace(/^www\./, "");
  const path = authorUrl.replace(/^(?:\w+:\/\/)?[^/?#]*/, "");
  return `${author} ${`${name} ${path}`.replace(/%[\da-f]{2}|[^\p{L}\p{M}]+/giu, " ")}`.replace(/\s+/g, " ").trim();
}
