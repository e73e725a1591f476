// The inbox in a real browser.
import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { freePort } from "../support/cli.js";
import { doubtfulPosts, useConsole } from "../support/console.js";
import { folderWith } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const HOSTILE =
  '<script>window.ran = 1</script><img src=x onerror="window.ran = 1"><a href="javascript:window.ran = 1">click</a>';
const held = doubtfulPosts(4, [undefined, "Anonymous"]).map((post, i) => ({ ...post, id: "abcd"[i] }));

const desk = useConsole({ config: { auditRate: 0.0001 } });
const { openTab, log, labels } = desk;

async function inboxWith(posts, rows = posts.length, options = undefined) {
  await log(posts);
  const page = await openTab("inbox", options);
  await page.lists(rows);
  return page;
}

test("keys pressed during a slow save all count, in order, and U takes back the last", async () => {
  const page = await inboxWith(held);
  const slow = {};
  slow.promise = new Promise((resolve) => Object.assign(slow, { resolve }));
  await page.route("**/labels/batch", (route) => slow.promise.then(() => route.continue()));
  await page.keys("s", "h", "s", "u");
  await page.shows("Saving 4 changes");
  slow.resolve();
  await page.shows(/Took back the label on “.+”\./);
  expect(await labels()).toEqual(["a spam", "b ham"]);
  await page.lists(2);
  await page.getByRole("link", { name: "Held 2" }).waitFor();
});

test("a failed save says so and puts its post back, and a restart loses nothing", async () => {
  const runtime = { port: await freePort(), folder: folderWith() };
  let worker = await startWithDatabase({}, runtime);
  try {
    await log(held.slice(0, 3), worker);
    const page = await openTab("inbox", { origin: worker.origin });
    await page.lists(3);
    await page.keys("s");
    await page.shows(/Labelled “.+” spam\./);
    await worker.stop();
    await page.keys("h");
    await page.shows(/was not saved. splogsieve could not be reached/);
    await page.lists(2);
    worker = await startWithDatabase({}, runtime);
    await page.getByLabel("Notices").getByRole("button", { name: "Try again" }).click();
    await page.shows(/Labelled “.+” not spam\./);
    await page.reload();
    await page.lists(1);
    expect(await labels(worker)).toEqual(["a spam", "b ham"]);
  } finally {
    await worker.stop();
  }
});

test("a second moderator is told of the first's label, may overrule it, and anyone can undo", async () => {
  const keyOf = (name) => desk.worker.admin("POST", "moderators", { name });
  const first = await inboxWith(held.slice(0, 1), 1, await keyOf("First"));
  const second = await openTab("inbox", await keyOf("Second"));
  await second.lists(1);
  expect(await second.getByLabel("Pages").innerText()).not.toMatch(/Team|Erase/);
  await first.keys("h");
  await first.shows(/Labelled “.+” not spam\./);
  await second.keys("s");
  await second.shows(/First labelled .* not spam just now, so your label was not saved/);
  expect(await labels()).toEqual(["a ham"]);
  await second.push("Overrule");
  await second.shows(/Labelled “.+” spam\./);
  expect(await labels()).toEqual(["a spam"]);

  await first.go("history");
  await first.locator("li", { hasText: "Second labelled a post spam" }).getByRole("button").click();
  await first.shows("It is still labelled not spam, by First.");
  await first.shows("First undid that");
  expect(await labels()).toEqual(["a ham"]);
});

test("a wave is one row, shown before one action labels it, and a later copy would now be blocked", async () => {
  const wave = range(40).map((i) => ({
    ...held[0],
    id: `w${i}`,
    url: `https://b${i}.example/`,
    blog: `b${i}.example`,
  }));
  const page = await inboxWith([...wave, held[1]], 2);
  await page.shows("40 near-copies");
  await page.keys("s");
  await page.getByRole("dialog").getByRole("checkbox").last().uncheck();
  expect(await labels()).toEqual([]);
  await page.push("Label 39 posts spam");
  await page.shows("and 38 other posts spam.");
  expect(await labels()).toHaveLength(39);
  await page.shows(/^would now be blocked/);
  await page.shows("After what has been learnt since, it would now be blocked");
  await page.keys("u");
  await page.shows("Took back the label");
  await page.shows("40 near-copies");
  expect(await labels()).toEqual([]);

  await page.push("Select all");
  await page.keys("h", "Enter");
  await page.shows("and 40 other posts not spam.");
});

test("a writer's post is found, and their blog is judged as a whole both ways", async () => {
  const blog = range(4).map((i) => ({ id: i, type: "blog-post", blog: "jam.example", content: `${HAM.content} ${i}` }));
  const page = await inboxWith([...blog, held[0], SPAM], 1);
  await page.keys("/");
  await page.keyboard.type("https://jam.example/\n");
  await page.getByRole("link", { name: "All from this blog" }).click();
  await page.shows("4 posts: 4 allowed");
  for (const [words, label] of Object.entries({ spam: "spam", "not spam": "ham" })) {
    await page.push(`Whole blog is ${words}`);
    await page.shows("This labels 4 logged posts.");
    await page.keys("Enter");
    await page.shows(`Its writer as a whole was labelled ${words}.`);
    expect(await labels()).toEqual(range(4).map((i) => `${i} ${label}`));
  }
  await page.goBack();
  expect(page.url()).toContain("#inbox?view=all&q=https");
  await page.getByRole("link", { name: "Clear" }).click();
  await page.getByLabel("Verdict").selectOption("Blocked");
  await page.reload();
  await page.lists(1);
  await page.shows("casino bonus");
});

test("a label on a whole writer does not overrule a colleague unseen", async () => {
  const [{ decision }] = await log([{ ...HAM, id: "a", authorId: "7" }]);
  const page = await openTab("inbox?view=all");
  await page.shows("At the time");
  await desk.worker.admin("POST", "labels", { decision, label: "spam" });
  await page.keys("Shift+H");
  await page.shows(/admin labelled “.+” spam just now/i);
  await page.keys("Enter");
  expect(await labels()).toEqual(["a spam"]);
  await page.push("Overrule");
  await page.shows("Labelled the account 7");
  expect(await labels()).toEqual(["a ham"]);
});

test('one "Anonymous" is not all of them', async () => {
  const page = await inboxWith(held.slice(0, 2).map((post) => ({ ...post, author: "Anonymous" })));
  await page.keys("Shift+S");
  await page.shows("nobody to judge as a whole");
  expect(await labels()).toEqual([]);
});

test("a card shows markup as text and what was hidden, then and now, and makes a rule", async () => {
  const content = `${HAM.content} ${HOSTILE}<div style="display:none">${SPAM.content}</div>`;
  const [{ decision }] = await log([
    { title: HOSTILE, author: HOSTILE, authorUrl: "javascript:window.ran = 1", content },
  ]);
  const page = await openTab(`inbox?view=all&post=${decision}`);
  await page.shows("lucky-spins.example (hidden from readers)");
  expect(await page.getByLabel("Hidden text").innerText()).toContain("casino bonus");
  expect(await page.getByRole("heading", { name: HOSTILE }).count()).toBe(1);
  expect(await page.locator("main :is(script, img, a:not([href^='#']))").count()).toBe(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(await page.getByText("By partition").isVisible()).toBe(false);

  await page.push("Block links to lucky-spins.example");
  await page.shows("It matches 1 post in the log");
  await page.keys("Enter");
  await page.getByLabel("Today").getByText("A rule blocks links to lucky-spins.example.").waitFor();
  expect(await page.getByLabel("At the time").innerText()).toMatch(/^(?![\s\S]*A rule)[\s\S]*hidden text is spam/);
  await page.keys("u");
  await page.shows("Took back the rule");
  expect((await desk.worker.admin("GET", "rules")).rules).toEqual([]);
});
