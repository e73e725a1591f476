// A rule on one address of a host, such as bit.ly/x.
import { afterHost, unescaped } from "../../shared/markup/destinations.ts";

/** These say where a reader came from, and nothing of where to. */
const TRACKING = /^(?:utm_\w+|fbclid|gclid|si|usp|feature)=/i;

/** An address's path and query, as a rule keeps them. A home page has none. */
export function placeOf(url: string): string {
  const { pathname, search } = new URL(`http://host${afterHost(url).toWellFormed()}`);
  const query = search
    .slice(1)
    .split("&")
    .filter((parameter) => parameter && !TRACKING.test(parameter))
    .join("&");
  const path = pathname.split("/").filter(Boolean).join("/");
  return query ? `/${path}?${query}` : path && `/${path}`;
}

function partsOf(place: string): string[] {
  const [path, ...parameters] = place.split(/[?&]/).map((part) => unescaped(part).toLowerCase());
  return [path.endsWith("/") ? path : `${path}/`, ...parameters];
}

/** Whether the address is at a rule's place or below it, with each parameter that the rule names. */
export function isAt(url: string, place: string): boolean {
  const [[path, ...parameters], [wantedPath, ...wanted]] = [placeOf(url), place].map(partsOf);
  return path.startsWith(wantedPath) && wanted.every((parameter) => parameters.includes(parameter));
}

/** Of a host rule's value. */
export function hostAndPlace(value: string): [host: string, place: string] {
  const end = value.includes("/") ? value.indexOf("/") : value.length;
  return [value.slice(0, end), value.slice(end)];
}
