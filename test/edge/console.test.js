// The console's other pages in a real browser.
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "vitest";
import { ADMIN_KEY, API_KEY } from "../support/client.js";
import { doubtfulPosts, useConsole } from "../support/console.js";
import { HAM, SPAM } from "../support/posts.js";

const held = doubtfulPosts(2);
const arms = [
  { name: "shadow", variant: "plr", weight: 0 },
  { name: "served", variant: "psvm", weight: 1 },
];
const desk = useConsole({ config: { auditRate: 1, arms } });
const { openTab, log } = desk;

async function signIn(page, key) {
  await page.getByLabel("The admin key, or your own").fill(key);
  await page.keys("Enter");
}

test("a wrong key in a link says so, and a right one leaves the address bar", async () => {
  const page = await openTab("", { key: API_KEY });
  expect(page.response.headers()["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'nonce-[^' ]+';/);
  await page.shows("That is not the admin key");
  await page.goto(`${desk.worker.origin}/console#key=${ADMIN_KEY}`);
  await page.shows("Waiting for a moderator");
  expect(page.url()).toBe(`${desk.worker.origin}/console`);
});

test("a key is made and revoked, and its owner is asked to sign in again with nothing lost", async () => {
  const admin = await openTab("team");
  await admin.getByLabel("Name").fill("First");
  await admin.push("Make a key");
  const page = await openTab("try", { key: (await admin.locator("code").innerText()).split("#key=")[1] });
  await page.getByLabel("Content").fill(HAM.content);
  await admin.push("Revoke First");
  await admin.push("Revoke the key");
  await admin.getByRole("listitem").waitFor({ state: "detached" });
  await page.push("Score");
  await page.shows("Your key no longer works.");
  await signIn(page, ADMIN_KEY);
  await page.shows("Try a post");
  expect(await page.getByLabel("Content").inputValue()).toBe(HAM.content);
});

test("Try opens on the served arm, says why a post is only held, and shows no stale result", async () => {
  const page = await openTab("try");
  const result = page.locator(".verdict");
  const tried = async (content) => {
    await page.getByLabel("Content").fill(content);
    await page.push("Score");
    return result.innerText();
  };
  expect(await page.getByLabel("Arm").inputValue()).toBe("");
  expect(await tried(SPAM.content)).toMatch(/^Blocked/);
  expect(await page.locator("mark.spam").allTextContents()).toContain("lucky-spins.example");
  expect(await tried(held[0].content)).toMatch(/^Held/);
  await page.shows("to spare real writers it blocks only above");
  await tried(`${HAM.content}<a href="http://quiet.example"></a>`);
  await page.shows("quiet.example (hidden from readers)");
  await page.getByLabel("Arm").selectOption("shadow");
  await result.waitFor({ state: "detached" });
  await tried(HAM.content);
  await page.route("**/try*", (route) => route.abort());
  await page.push("Score");
  await page.shows("splogsieve could not be reached.");
  expect([await result.count(), await desk.worker.rows("SELECT id FROM decisions")]).toEqual([0, []]);
});

test("a rule is refused with its reason or added, and a double click deletes one", async () => {
  const page = await openTab("rules");
  for (const [value, answer] of [
    ["co.jp", /^“Value” must be one site/],
    ["one.example", "1 rule"],
    ["日本語.example", "日本語.example (xn--wgv71a119e.example)"],
  ]) {
    await page.getByLabel("Value").fill(value);
    await page.push("Add rule");
    await page.shows(answer);
  }
  await page.shows("2 rules");
  await page.getByRole("button", { name: "Delete" }).first().dblclick({ delay: 150 });
  await page.shows("Deleted: ");
  expect((await desk.worker.admin("GET", "rules")).rules).toMatchObject([{ value: "one.example" }]);
});

test("undoing a rule that was there already gives back its note, and does not delete it", async () => {
  await desk.worker.admin("POST", "rules", { action: "deny", kind: "host", value: "old.example", note: "first" });
  const page = await openTab("rules");
  await page.getByLabel("Value").fill("old.example");
  await page.getByLabel("Note").fill("second");
  await page.push("Add rule");
  await page.shows(/^second/);
  await page.push("Undo");
  await page.shows("Took back the rule");
  expect((await desk.worker.admin("GET", "rules")).rules).toMatchObject([{ value: "old.example", note: "first" }]);
});

test.each([
  [390, "dark"],
  [1280, "light"],
])("at %i px in %s, every page fits, and axe finds nothing serious", async (width, colorScheme) => {
  const results = await log([{ ...SPAM, blog: "splog.example" }, HAM, ...held]);
  for (const [i, label] of ["ham", "ham", "spam"].entries())
    await desk.worker.admin("POST", "labels", { decision: results[i].decision, label, fromQueue: true });
  await desk.worker.admin("POST", "rules", { action: "deny", kind: "host", value: `${"long-".repeat(12)}a.example` });
  const { writer } = await desk.worker.admin("GET", `posts/${results[0].decision}`);
  const page = await openTab("", { viewport: { width, height: 800 }, colorScheme });
  for (const [address, text] of Object.entries({
    home: /^1blocked, and not spam/,
    inbox: "Select all",
    [`inbox?view=all&post=${results[0].decision}`]: "Make a rule",
    [`writer?key=${writer.key}`]: "labelled a post",
    history: "labelled a post spam",
    rules: "1 rule",
    try: "Try a post",
    ab: "1 labelled spam and 2 not spam",
    model: /It is served as PSVM to 100% of writers, since/,
    team: "The team",
    erase: "Erase a writer",
  })) {
    await page.go(address);
    await page.shows(text);
    const wide = await page
      .locator("html, .scrolls")
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel));
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect([wide, serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)], address).toEqual([[], []]);
  }
});
