import type { Overview } from "../http/schemas/admin.ts";
import { api, SignedOut, setKey } from "./api.ts";
import { type Child, card, field, fill, form, h, say } from "./dom.ts";
import { comparisonPage } from "./pages/comparison.ts";
import { modelPage } from "./pages/model.ts";
import { queuePage } from "./pages/queue.ts";
import { rulesPage } from "./pages/rules.ts";
import { tryPage } from "./pages/try.ts";

/** `signal` fires when the moderator leaves the page. */
type ConsolePage = (overview: Overview, signal: AbortSignal) => Child | Promise<Child>;

const PAGES: [hash: string, name: string, page: ConsolePage][] = [
  ["#try", "Try", tryPage],
  ["#queue", "Queue", queuePage],
  ["#rules", "Rules", rulesPage],
  ["#ab", "A/B", comparisonPage],
  ["#model", "Model", modelPage],
];

const brand = h("h1", {}, "splogsieve");
let visit = new AbortController();

function showSignIn(): void {
  const key = h("input", { type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  const submit = async (): Promise<void> => {
    setKey(key.value.trim());
    await api("GET", "overview");
    await show();
  };
  fill(
    document.body,
    h("header", {}, brand),
    h("main", {}, card("Sign in", form(submit, field("Admin key", key), h("button", "primary", "Sign in")))),
  );
}

async function show(): Promise<void> {
  // A link's fragment never reaches a server, and is taken out of the history at once.
  if (location.hash.startsWith("#key=")) {
    setKey(decodeURIComponent(location.hash.slice("#key=".length)));
    history.replaceState(null, "", location.pathname);
  }
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [current, , page] = PAGES.find(([hash]) => hash === location.hash) ?? PAGES[0];
  const links = PAGES.map(([href, name]) => h("a", { href, ariaCurrent: href === current ? "page" : null }, name));
  const signOut = (): void => {
    setKey(undefined);
    show();
  };
  const main = h("main");
  fill(document.body, h("header", {}, brand, h("nav", {}, links), h("button", { onclick: signOut }, "Sign out")), main);
  try {
    const overview = await api<Overview>("GET", "overview");
    const banner =
      overview.observeOnly &&
      h("p", "card", "Observe-only: every caller is told “allow”. The verdicts here are the real ones.");
    fill(main, banner, await page(overview, signal));
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof SignedOut) showSignIn();
    else say((error as Error).message, true);
  }
}

addEventListener("hashchange", show);
show();
