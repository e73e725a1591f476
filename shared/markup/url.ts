import { parse } from "tldts";

/** A web address as it was written, and the host that a browser would visit. */
export interface Address {
  url: string;
  host: string;
}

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
