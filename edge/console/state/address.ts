// Each view has its own address, in the fragment.
import type { Query } from "./api.ts";
import { setKey, signInNeeded, withQuery } from "./api.ts";
import { SharedValue } from "./shared-value.ts";

export interface PageAddress {
  page: string;
  query: Query;
}

function read(): PageAddress {
  // A link's fragment never reaches a server, and its key is taken out of the history at once.
  if (location.hash.startsWith("#key=")) {
    setKey(
      location.hash
        .slice("#key=".length)
        .replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
    );
    history.replaceState(null, "", location.pathname);
    signInNeeded.set(undefined);
    sessions.set(sessions.value + 1);
  }
  const [page, query] = location.hash.slice(1).split(/\?(.*)/);
  return { page: page || "home", query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Goes up with each sign-in, so that what failed for want of a key is loaded again. */
export const sessions: SharedValue<number> = new SharedValue(0);
export const address: SharedValue<PageAddress> = new SharedValue(read());
addEventListener("hashchange", () => address.set(read()));

export const linkTo = (page: string, query: Query = {}): string => `#${withQuery(page, query)}`;

/** With `replace`, Back does not return here. */
export function goTo(page: string, query: Query = {}, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(page, query));
  address.set(read());
}
