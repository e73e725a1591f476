import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { ADMIN_KEY, API_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const HOSTILE =
  '<script>window.ran = 1</script><img src=x onerror="window.ran = 1"><a href="javascript:window.ran = 1">click</a>';

let worker;
let browser;
let page;
let complaints;
beforeAll(async () => {
  [worker, browser] = await Promise.all([startWithDatabase({ config: { auditRate: 1 } }), launchBrowser()]);
});
// Each test has an empty database and a new tab, so that they pass in any order.
beforeEach(async () => {
  await worker.clear();
  for (const { id } of (await worker.admin("GET", "rules")).rules) await worker.admin("DELETE", `rules/${id}`);
  complaints = [];
  page = await browser.newPage();
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && complaints.push(message.text()));
  page.on("request", (request) => !request.url().startsWith(worker.origin) && complaints.push(request.url()));
});
afterAll(() => Promise.all([browser.close(), worker.stop()]));
afterEach(async () => {
  await page.close();
  expect(complaints).toEqual([]);
});

const shown = (text) => page.getByText(text).first().waitFor();
const open = async (name) => {
  if (page.url() === "about:blank") await page.goto(`${worker.origin}/console#key=${ADMIN_KEY}`);
  await page.getByRole("link", { name }).click();
};
const labels = async () => (await worker.exported()).map(({ id, label }) => `${id} ${label}`).sort();

async function press(key) {
  await page.locator('[aria-busy="false"]').waitFor();
  await page.keyboard.press(key);
  await page.locator('[aria-busy="false"]').waitFor();
}

test("only the admin key signs in, and a link's key leaves the address bar", async () => {
  const response = await page.goto(`${worker.origin}/console`);
  expect(response.headers()["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'nonce-[^' ]+';/);
  await page.getByLabel("Admin key").fill(API_KEY);
  await page.keyboard.press("Enter");
  await shown("That is not the admin key.");
  await page.goto(`${worker.origin}/console#key=${ADMIN_KEY}`);
  await shown("Try a post");
  expect(page.url()).toBe(`${worker.origin}/console`);
});

test("a pasted post shows its verdict, a bar for each partition and its words", async () => {
  await open("Try");
  await page.getByLabel("Content").fill(SPAM.content);
  await page.getByRole("button", { name: "Score" }).click();
  expect(await page.locator(".verdict .badge").textContent()).toBe("spam");
  expect(await page.locator("#partitions rect").count()).toBe(7);
  expect(await page.locator("mark.spam").allTextContents()).toEqual(
    expect.arrayContaining(["bonus", "lucky-spins.example"]),
  );
  expect(await worker.rows("SELECT id FROM decisions")).toEqual([]);
});

test("the queue is worked by keyboard, shows markup as text, and undoes", async () => {
  const posts = [
    { id: "a", title: HOSTILE, content: HOSTILE, author: HOSTILE, authorUrl: "javascript:window.ran = 1" },
    { id: "b", blog: "splog.example", ...SPAM },
    { id: "c", blog: "splog.example", content: "More free bonus cash" },
    { id: "d", ...HAM },
  ];
  for (const post of posts) await worker.scoreAndLog(post);
  await open("Queue");
  await shown("Scored again now");
  expect(await page.locator(".post").textContent()).toBe(HOSTILE);
  expect(await page.locator("main :is(script, img, a)").count()).toBe(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();

  await press("h");
  expect(await labels()).toEqual(["a ham"]);
  await press("u");
  await press("s");
  await press("Shift+S");
  await shown("Labelled 2 posts spam");
  expect(await page.locator(".post").textContent()).toBe(HAM.content);
  await press("h");
  await shown("Nothing more to review");
  expect(await labels()).toEqual(["a spam", "b spam", "c spam", "d ham"]);
});

test("the A/B page reads the queue's labels", async () => {
  for (const [content, label] of [
    [SPAM.content, "spam"],
    ["More free bonus cash", "spam"],
    [HAM.content, "ham"],
  ]) {
    const { decision } = await worker.scoreAndLog({ content });
    await worker.admin("POST", "labels", { decision, label, fromQueue: true });
  }
  await open("A/B");
  await shown("Not enough labels yet.");
  await shown("From 2 spam and 1 ham");
  expect(await page.locator("circle.dot").count()).toBeGreaterThanOrEqual(10);
});

test("a rule is added and deleted", async () => {
  await open("Rules");
  await page.getByLabel("Value").fill("bad.example");
  await page.getByRole("button", { name: "Add rule" }).click();
  await page.getByRole("cell", { name: "bad.example" }).waitFor();
  expect((await worker.score({ content: "http://bad.example" })).reasons[0].code).toBe("rule");
  await page.getByRole("button", { name: "Delete" }).click();
  await shown("No rules yet.");
});

test("every page fits a phone", async () => {
  await worker.scoreAndLog(SPAM);
  await page.setViewportSize({ width: 360, height: 700 });
  await worker.admin("POST", "rules", { action: "deny", kind: "host", value: "a-rather-long-host-name.example" });
  for (const [name, text] of [
    ["Try", "Try a post"],
    ["Queue", "Scored again now"],
    ["Rules", "Erase"],
    ["A/B", "Mistakes"],
    ["Model", "Topics, from"],
  ]) {
    await open(name);
    await shown(text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
    expect(
      await page
        .locator(".scrolls")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length),
      name,
    ).toBe(0);
  }
});
