// Where an address really leads: through redirectors, AMP caches and translators, or to a phone.
import type { Address } from "./url.ts";
import { hostOf, hostOfSite } from "./url.ts";

const MAX_HOPS = 3;
const MAX_LENGTH = 4000;
const MAX_PARAMETERS = 30;
const MAY_LEAD_ON = /[?#%]|\/https?:|\/amp\/|\.ampproject\.|\.translate\.goog/i;
/** Under these names, even a value with no scheme is an address. */
const TARGET_PARAMETER = /^(?:u|to|go|goto|out|link|target|dest\w*|redir\w*|\w*ur[il])=/i;
/** So is any value on such a page. */
const REDIRECTS = /\/(?:redir\w*|url|out|go|away|jump)(?:\.\w+|\/)?$/i;
/** These say where a reader came from. */
const ORIGIN_PARAMETER = /^(?:utm_\w+|ref|refer+er|source|origin|from)=/i;
/** "http" in base 64, which may follow a short mark. */
const BASE_64 = /^\w{0,2}?(aHR0c[\w+/-]{8,})/;
const AMP_PATH = /^\/(?:amp|[cvi])\/(?:s\/)?([^/]+\.[a-z][^/]*(?:\/.*)?)/is;
const AMP_CACHE = /(?:^|\.)(?:google\.[a-z.]+|ampproject\.org|bing-amp\.com)$/;

/** Only ASCII, which cannot be malformed. A host's other escapes are left to `hostOf`. */
export const unescaped = (text: string): string =>
  text.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** From the end of the host on. */
export const afterHost = (url: string): string =>
  url
    .slice(0, MAX_LENGTH)
    .trim()
    .replace(/^(?:[a-z]+:(?!\d))?[/\\]*[^/\\?#]*/i, "");

function inParameter(parameter: string, path: string): string {
  if (ORIGIN_PARAMETER.test(parameter)) return "";
  const value = unescaped(parameter.replace(/^[\w.-]*=/, ""));
  const packed = BASE_64.exec(value)?.[1].replaceAll("-", "+").replaceAll("_", "/");
  if (packed) return atob(packed.slice(0, packed.length - Number(packed.length % 4 === 1)));
  const url = /^https?%/i.test(value) ? unescaped(value) : value;
  const isTarget = TARGET_PARAMETER.test(parameter) || REDIRECTS.test(path);
  return isTarget && /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:$|\/)/i.test(url) ? `http://${url}` : url;
}

function onward({ host, url }: Address): Address[] {
  const rest = afterHost(url);
  const [path, ...parameters] = rest.split(/[?&#]/, MAX_PARAMETERS);
  // A translator writes the dots of a host as hyphens, and doubles its hyphens.
  const translated = /^([\w-]+)\.translate\.goog$/
    .exec(host)?.[1]
    .replace(/--?/g, (dash) => (dash === "-" ? "." : "-"));
  const cached = AMP_CACHE.test(host) ? AMP_PATH.exec(rest)?.[1] : undefined;
  const inPath = /\/(https?:.*)/is.exec(unescaped(path))?.[1];
  return [
    ...[cached, translated && translated + rest].flatMap((site) => (site ? addressAt(site, hostOfSite(site)) : [])),
    ...[inPath ?? "", ...parameters.map((parameter) => inParameter(parameter, path))].flatMap((inner) =>
      addressAt(inner, hostOf(inner)),
    ),
  ];
}

const addressAt = (url: string, host: string | undefined): Address[] => (host ? [{ url, host }] : []);

/** The address itself, and each that it carries inside it. */
export function destinationsOf(address: Address, hops: number = MAX_HOPS): Address[] {
  if (hops === 0 || !MAY_LEAD_ON.test(address.url)) return [address];
  return [address, ...onward(address).flatMap((inner) => destinationsOf(inner, hops - 1))];
}

const DIALS = /^\s*(?:tel|sms|callto|facetime|viber|whatsapp):/i;
const MESSENGER = /(?:^|\.)(?:wa\.me|whatsapp\.com|t\.me|signal\.me|zalo\.me|viber\.click)$/;

/** The digits of the number that a link calls or writes to. */
export function phoneOf(url: string, host = ""): string | undefined {
  const rest = DIALS.test(url) ? url.slice(0, MAX_LENGTH) : MESSENGER.test(host) ? afterHost(url) : undefined;
  const digits = rest && /(?<![a-z])\d[\d\s().-]{9,}/i.exec(unescaped(rest.normalize("NFKC")))?.[0].replace(/\D/g, "");
  return digits && digits.length >= 10 && digits.length <= 15 ? digits : undefined;
}
