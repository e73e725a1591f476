import { parse } from "tldts";

const PLAIN_HOST = /^https?:\/\/((?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24})(?:[/?#]|$)/;
const WEB_SCHEME = /^(?:https?|ftp):/i;
const MAX_HOST_LENGTH = 253;

/** The host that a browser would visit, or undefined for a relative, mailto: or broken address. */
export function hostOf(address: string): string | undefined {
  const plain = PLAIN_HOST.exec(address);
  if (plain) return plain[1];
  let url = address.replace(/[\t\r\n]/g, "").trim();
  if (/^[/\\]{2}/.test(url)) url = `http:${url}`;
  else if (/^www\./i.test(url)) url = `http://${url}`;
  if (!WEB_SCHEME.test(url)) return undefined;
  // Converting a long international name takes quadratic time, and no such host resolves.
  const authority = /^[a-z]+:[/\\]*([^/\\?#]*)/i.exec(url)?.[1] ?? "";
  const bare = `http://${authority.slice(authority.lastIndexOf("@") + 1)}`;
  if (bare.length > 3 * MAX_HOST_LENGTH) return undefined;
  try {
    return new URL(bare).hostname.replace(/\.$/, "") || undefined;
  } catch {
    return undefined;
  }
}

/** Endings that make a bare name a host: neither a file extension nor a word that follows a full stop. */
const PLAIN_SUFFIXES = "com|net|org|info|biz|xyz|edu|gov|jp|ru|cn|uk|tk|tv|br|kr|tw|de|fr|nl";
export const PLAIN_SUFFIX: RegExp = new RegExp(String.raw`\.(?:${PLAIN_SUFFIXES})$`);

const LABEL = String.raw`[\p{L}\p{M}\p{N}\p{Default_Ignorable_Code_Point}_%-]{1,63}`;
// Japanese puts no space after an address, so the last label is in a script that does.
const HOST = String.raw`(?:${LABEL}\.){0,8}[\p{sc=Latin}\p{sc=Cyrillic}\d-]{1,63}`;
const ADDRESS = new RegExp(
  String.raw`(?:https?://(?:[^\s/?#\\"<>@]{1,200}@)?|www\.)${HOST}(?::\d{1,5})?(?:[/?#][!#-;=?-~]{0,2000})?`,
  "giu",
);
const NAME_LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\d-`;
const BARE_NAME = new RegExp(
  String.raw`(?<![_.@/${NAME_LETTER}])(?:[${NAME_LETTER}]{1,63}\.){1,8}(?:(?:${PLAIN_SUFFIXES})(?![\w(-]|\.\w)|[a-z]{2,24}(?=/))`,
  "giu",
);

/** Those with a scheme or `www.`, in text that is not cut into tokens. */
export function addressesIn(text: string): { url: string; host: string }[] {
  const addresses = [];
  for (const url of (/:\/\/|www\./i.test(text) && text.match(ADDRESS)) || []) {
    const host = hostOf(url);
    if (host) addresses.push({ url, host });
  }
  return addresses;
}

/** Far quicker than `BARE_NAME`, and true wherever that matches. Case folding makes ſ and K letters of ASCII. */
const HAS_BARE_ENDING = new RegExp(String.raw`\.(?:${PLAIN_SUFFIXES}|[a-z]{2,24}/)|[ſK]`, "i");

/** Of addresses, and of bare names such as `shop.com`. */
export function hostsNamedIn(given: string): Iterable<string> {
  if (!/[.。．]/.test(given)) return [];
  // A browser reads full-width letters and stops as plain ones.
  const text = /[。．]/.test(given) ? given.normalize("NFKC").replace(/(\/\/[^\s./。]{1,63})。/g, "$1.") : given;
  if (!text.includes(".")) return [];
  const hosts = addressesIn(text).map(({ host }) => host);
  const rest = HAS_BARE_ENDING.test(text) ? text.replace(ADDRESS, " ") : "";
  for (const name of (HAS_BARE_ENDING.test(rest) && rest.match(BARE_NAME)) || [])
    hosts.push(hostOf(`http://${name}`) ?? name);
  return hosts.length > 1 ? new Set(hosts) : hosts;
}

const DOMAIN_OPTIONS = { extractHostname: false, allowPrivateDomains: true, validateHostname: false };

/** The name that someone registered, and the suffix under which they did. */
export function partsOfHost(host: string): { domain: string; suffix: string } {
  const { domain, publicSuffix } = parse(host, DOMAIN_OPTIONS);
  return { domain: domain ?? host, suffix: publicSuffix ?? "" };
}

/** Whether others register names under it, as with co.uk or blogspot.com. */
export const isPublicSuffix = (host: string): boolean => partsOfHost(host).suffix === host;

/** The host, and each domain above it down to the one that was registered. */
export function domainsOf(host: string): string[] {
  const labels = host.split(".");
  return labels
    .slice(0, labels.length - partsOfHost(host).domain.split(".").length + 1)
    .map((_, i) => labels.slice(i).join("."));
}

/** As `hostOf`, for a field where people leave the scheme out. */
export function hostOfSite(site: string): string | undefined {
  return hostOf(site) ?? (site.includes(".") && !site.startsWith("/") ? hostOf(`http://${site.trim()}`) : undefined);
}
