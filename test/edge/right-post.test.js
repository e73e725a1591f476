// In a real browser and over a slow line, each key labels the post that the moderator sees, and each page says what is so.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { freePort } from "../support/cli.js";
import { AKISMET_KEY } from "../support/client.js";
import { doubtfulPosts, useConsole } from "../support/console.js";
import { folderWith } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const MINUTE = 60_000;
const held = doubtfulPosts(4).map((post, i) => ({ ...post, id: "abcd"[i] }));

const desk = useConsole({ config: { auditRate: 0.0001 }, latency: 250 });
const { openTab, log, labels } = desk;
const admin = (...call) => desk.worker.admin(...call);

async function inboxWith(posts, rows = posts.length, address = "inbox") {
  const results = await log(posts);
  const page = await openTab(address);
  await page.lists(rows);
  const opens = (id) => page.getByLabel("The open post").getByText(`Id ${id}`).waitFor();
  return Object.assign(page, { opens, decisions: results.map(({ decision }) => decision) });
}

const holdAll = () => admin("POST", "rules", { action: "hold", kind: "phrase", value: "sourdough" });
const RECIPE =
  "I tried this sourdough recipe on Sunday with rye flour, and the crumb came out far better than it did before.";

test.each([
  ["J, at once", (page) => page.keys("j"), () => {}],
  ["a click, once it is saved", (page) => page.locator(".list a").nth(1).click(), (page) => page.saved()],
])("after %s, S, U and H are all about one post", async (_, open, pause) => {
  const page = await inboxWith(held);
  await open(page);
  await page.opens("b");
  for (const key of "suh") {
    await page.keys(key);
    await pause(page);
  }
  await page.shows(`Labelled “${held[1].content.slice(0, 20)}`);
  await page.saved();
  expect(await labels()).toEqual(["b ham"]);
  await page.opens("c");
  await page.lists(3);
});

test("U after a failed save returns to that post, and leaves the label before it", async () => {
  const page = await inboxWith(held);
  await page.keys("s");
  await page.saved();
  await page.route("**/labels/batch", (route) => route.abort(), { times: 1 });
  await page.keys("s");
  await page.shows(/Your label on “.+” was not saved\./);
  await page.keys("u");
  await page.shows("so there is nothing to take back");
  await page.opens("b");
  expect([await labels(), await page.getByRole("button", { name: "Try again" }).count()]).toEqual([["a spam"], 0]);
});

test("a row that was ticked earlier takes no key unasked", async () => {
  const page = await inboxWith(held);
  await page.keys("x", "j", "j", "s");
  await page.getByRole("dialog").getByText(held[0].content.slice(0, 20)).waitFor();
  await page.keys("Escape");
  await page.saved();
  expect(await labels()).toEqual([]);
});

test("posts that come meanwhile join the list, and one that a colleague labels stays under the keys", async () => {
  const page = await inboxWith([]);
  await page.shows("Nothing here.");
  const [{ decision }] = await log(held.slice(0, 3));
  await page.clock.fastForward(MINUTE);
  await page.lists(3);
  await page.getByRole("link", { name: "Held 3" }).waitFor();
  await page.shows("At the time");
  await admin("POST", "labels", { decision, label: "ham" });
  await page.clock.fastForward(MINUTE);
  await page.lists(2);
  await page.shows("labelled this not spam");
  await page.keys("s");
  await page.shows("so your label was not saved");
  expect(await labels()).toEqual(["a ham"]);
});

test("a wave's members can be told apart and opened, and the one that promotes nothing is not ticked", async () => {
  await holdAll();
  const copies = range(3).map((i) => ({ id: `c${i}`, author: `Loans ${i}`, authorUrl: `https://loan${i}.example/` }));
  const wave = [{ id: "real", author: "Mika" }, ...copies].map((post) => ({
    ...post,
    type: "comment",
    content: RECIPE,
  }));
  const page = await inboxWith(wave, 1);
  await page.getByLabel("Near-copies").getByText("promotes loan1.example").click();
  await page.opens("c1");
  await page.keys("h");
  await page.shows("Label 2 posts not spam");
  await page.keys("Escape", "s");
  const original = page.getByRole("dialog").locator("li", { hasText: "Mika" });
  expect([await original.innerText(), await original.getByRole("checkbox").isChecked()]).toEqual([
    expect.stringContaining("promotes nothing"),
    false,
  ]);
  await page.keys("Enter");
  await page.shows("by Loans 0 and 2 other posts spam.");
  expect(await labels()).toEqual(copies.map(({ id }) => `${id} spam`));
  await page.opens("real");
});

test("a copy under the original's own name cannot be labelled spam without it, and a ticked wave spares no advert", async () => {
  await holdAll();
  const by = (id, author, authorUrl) => ({
    id,
    author,
    authorUrl,
    type: "comment",
    blog: "b.example",
    content: RECIPE,
  });
  const page = await inboxWith(
    [held[0], by("ad", "Al", "https://al.example/"), by("real", "Mika"), by("twin", "Mika", "https://ad.example/")],
    2,
  );
  await page.locator(".list").getByRole("checkbox").last().check();
  await page.keys("h");
  await page.shows("Label 1 post not spam");
  await page.keys("Escape", "s");
  await page.shows("share one label");
  await page.keys("Enter");
  await page.shows("by Al spam.");
  expect(await labels()).toEqual(["ad spam"]);
});

test("on a phone, a key asks before it labels a post whose card is hidden", async () => {
  await log(held);
  const page = await openTab("inbox", { viewport: { width: 390, height: 800 } });
  await page.lists(4);
  await page.keys("s");
  await page.shows("Label this post spam?");
  expect(await labels()).toEqual([]);
});

test("a wave is whole however long its list is", async () => {
  await holdAll();
  for (const batch of range(13)) {
    const posts = range(100).map((i) => ({ content: i === 50 ? `${RECIPE} ${batch}` : `sourdough ${batch} ${i}` }));
    await desk.worker.post("/v1/score/batch", { posts });
  }
  await desk.worker.control();
  const page = await openTab("inbox");
  await page.shows("13 near-copies");
  expect(await page.locator(".list .rows > li").count()).toBeLessThan(300);
});

test("History lists an action's posts before it undoes them, and can redo them", async () => {
  await log(held);
  const { items } = await admin("GET", "queue?view=held");
  await admin("POST", "labels/batch", { label: "spam", posts: items });
  const page = await openTab("history");
  await page.push("Undo");
  await page.shows("Undo the label on 4 posts?");
  expect([await page.getByRole("dialog").getByRole("listitem").count(), (await labels()).length]).toEqual([4, 4]);
  await page.push("Undo for 4 posts");
  await page.shows("undid that");
  expect(await labels()).toEqual([]);
  await admin("POST", "labels", { decision: items[3].decision, label: "ham" });
  await page.locator("li.undone").getByRole("button", { name: "Redo" }).click();
  await page.push("Redo for 4 posts");
  await page.shows("3 posts in all");
  expect(await labels()).toEqual(["a spam", "b spam", "c spam", "d ham"]);
});

test("a label on a whole blog spares its newest post's own label, and can be lifted from that post", async () => {
  const blog = range(3).map((i) => ({ id: i, type: "blog-post", blog: "jam.example", content: `${HAM.content} ${i}` }));
  const decisions = (await log(blog)).map(({ decision }) => decision);
  await admin("POST", "labels", { decision: decisions[2], label: "ham" });
  const { writer } = await admin("GET", `posts/${decisions[0]}`);
  const page = await openTab(`writer?key=${writer.key}`);
  await page.push("Whole blog is spam");
  await page.shows("It leaves alone 1 post");
  await page.keys("Enter");
  await page.shows("Labelled the blog jam.example and its 2 posts spam.");
  expect(await labels()).toEqual(["0 spam", "1 spam", "2 ham"]);

  await page.go(`inbox?view=all&post=${decisions[0]}`);
  await page.shows("so its next post will be blocked");
  await page.shows("One of 2 near-copies");
  await page.keys("h");
  await page.push("Only the open one");
  await page.shows("But the blog jam.example is still spam as a whole.");
  await page.push("Lift that");
  await page.push("Undo for 2 posts");
  await page.shows("Took back the label");
  expect(await labels()).toEqual(["0 ham", "2 ham"]);
  expect((await desk.worker.score({ ...blog[0], content: HAM.content })).verdict).toBe("allow");
});

test("rows show text as it is read, a site's claim as a claim, and keep their pages after a wide change", async () => {
  const post = {
    type: "comment",
    blog: "b.example",
    author: "Bo",
    content: "Caf&eacute; <b>cr</b>&egrave;me &amp; more",
  };
  await log([post]);
  const form = {
    api_key: AKISMET_KEY,
    blog: post.blog,
    comment_type: "comment",
    comment_author: "Bo",
    comment_content: post.content,
  };
  await desk.worker.send("POST", "/1.1/submit-spam", String(new URLSearchParams(form)));
  const posts = range(100).map((i) => ({ content: `Note ${i}`, authorId: `u${i}` }));
  await desk.worker.post("/v1/score/batch", { posts });
  await desk.worker.control();
  const page = await openTab("inbox?view=all&label=none&came=hour");
  await page.lists(100);
  await page.push("Search further");
  await page.shows("Café crème & more");
  await page.shows("a site says spam, unconfirmed");
  await page.keys("Shift+S");
  await page.shows("This labels 1 logged post");
  await page.keys("Enter");
  await page.shows("Labelled the account");
  await page.lists(100);
  await page.shows("Café crème & more");
});

test("Home says how the filter is doing, follows new posts, and warns when most are held", async () => {
  await holdAll();
  const missed = { ...HAM, blog: "m.example" };
  await log([missed, SPAM]);
  await desk.worker.feedback({ post: missed, label: "spam" });
  const page = await openTab("home");
  await page.shows("it blocked 0 real posts and published 1 spam post (50.00% of spam).");
  await log(range(22).map((i) => ({ content: `sourdough ${i}` })));
  await page.clock.fastForward(MINUTE);
  await page.shows("92% of the last day's posts were held.");
});

test("A/B asks for no label while none can be given, and Try spares no post that was never in doubt", async () => {
  const page = await openTab("ab");
  await page.shows("There is nothing to label now.");
  await page.go("try");
  const content = `${HAM.content} ${range(150)
    .map((i) => `zq${i.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}x`)
    .join(" ")}`;
  expect((await admin("POST", "try", { content })).reasons).toContainEqual(
    expect.objectContaining({ code: "unfamiliar" }),
  );
  await page.getByLabel("Content").fill(content);
  await page.push("Score");
  await page.shows(/^Allowed/);
  expect(await page.locator(".reasons").innerText()).not.toMatch(/only held|not blocked/);
  await page.go("team");
  await page.getByLabel("Name").fill("admin");
  await page.push("Make a key");
  await page.shows("“Name” is taken.");
});

test("open tabs follow a deploy: A/B names the new arms, Try scores, and a promoted model is served since then", async () => {
  const place = { port: await freePort(), folder: folderWith() };
  const models = { "old.json": JSON.parse(gunzipSync(readFileSync("test/formats/model-2.json.gz"))) };
  const start = (arms) => startWithDatabase({ models, config: { arms } }, place);
  const arm = (name, weight, model) => ({ name, weight, model, variant: "psvm" });
  let worker = await start([arm("first", 1), arm("rival", 0, "old.json")]);
  try {
    await worker.control({ skew: -3 * 24 * 60 * MINUTE });
    await worker.tick();
    await log([HAM], worker);
    const [ab, trying] = await Promise.all(["ab", "try"].map((page) => openTab(page, { origin: worker.origin })));
    await ab.shows("first against rival");
    await trying.getByLabel("Arm").selectOption("first");
    await trying.getByLabel("Content").fill(SPAM.content);
    await worker.stop();
    worker = await start([arm("promoted", 1, "old.json"), arm("retired", 0)]);

    await ab.clock.fastForward(MINUTE);
    await ab.shows("promoted against retired");
    expect(await ab.getByLabel("Arms").innerText()).toMatch(/promoted\s+100%[\s\S]*retired\s+shadow/);
    await trying.push("Score");
    await trying.shows("Result");
    const { since, served } = await worker.admin("GET", "models");
    expect(Object.keys(since)).toEqual([models["old.json"].id]);
    expect([served.length, Date.now() - Date.parse(Object.values(since)[0]) < 5 * MINUTE]).toEqual([2, true]);
  } finally {
    await worker.stop();
  }
});
