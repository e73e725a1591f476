// The Writers page, and the console under a key for one blog, in a real browser.
import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { doubtfulPosts, useConsole } from "../support/console.js";
import { HAM, SPAM } from "../support/posts.js";

const desk = useConsole({ config: { auditRate: 0.0001 } });
const { openTab, log, labels } = desk;

test("a ring is shown with its tie, and labelled in one previewed action that can be undone", async () => {
  const member = (i) => ({
    id: `r${i}`,
    blog: `r${i}.example`,
    content: `${HAM.content} ${"!".repeat(i)} https://ring.example/`,
  });
  await log(range(8).map(member));
  const page = await openTab("writers");
  await page.shows("8 writers share a link to ring.example");
  await page.push("All are spam");
  await page.shows("8 posts by 8 writers");
  await page.getByRole("checkbox").last().uncheck();
  await page.push("Label 7 posts spam");
  await page.shows("1 not labelled");
  expect(await labels()).toEqual(range(7).map((i) => `r${i + 1} spam`));
  expect((await desk.worker.score({ ...HAM, blog: "r7.example" })).verdict).toBe("spam");
  await page.push("Undo");
  await page.shows("8 not labelled");
  expect(await labels()).toEqual([]);
});

test("suspects come worst first, can be filtered, and leave the list when they are judged", async () => {
  const posts = (blog, contents) =>
    contents.map((content, i) => ({ id: `${blog}${i}`, blog: `${blog}.example`, content }));
  const mild = "Claim your free casino bonus now, click here";
  await log([
    ...posts("mild", [HAM.content, mild, `${mild}!`, `${mild}!!`]),
    ...posts("worst", [SPAM.content, `${SPAM.content}?`]),
  ]);
  const page = await openTab("writers");
  const listed = (names) => expect.poll(() => page.locator(".cases bdi").allTextContents()).toEqual(names);
  await listed(["worst.example", "mild.example"]);
  await page.shows("links to lucky-spins.example");
  await page.getByLabel("Show").selectOption("allowed last night");
  await listed(["mild.example"]);
  await page.push("All is spam");
  await page.shows("This labels 4 logged posts");
  await page.push("Label the whole blog spam");
  await page.shows("No suspect waits for you.");
  expect(await labels()).toEqual(range(4).map((i) => `mild${i} spam`));
});

test("an owner's key, made under Team, opens its own queue and nothing that it cannot use", async () => {
  const [mine, theirs] = doubtfulPosts(2);
  await log([
    { ...mine, id: "mine", blog: "mine.example" },
    { ...theirs, blog: "theirs.example" },
  ]);
  const team = await openTab("team");
  await team.getByLabel("Name").fill("Owner");
  await team.getByLabel("Only for this blog").fill("mine.example");
  await team.push("Make a key");
  const page = await openTab("home", { key: (await team.locator("code").textContent()).split("#key=")[1] });
  const refused = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await page.lists(1);
  await page.shows("Today");
  expect(await page.getByRole("navigation", { name: "Pages" }).getByRole("link").allTextContents()).toEqual([
    "Inbox",
    "History",
  ]);
  await page.keys("h");
  await page.shows(/Labelled “.+” not spam\./);
  await page.go("history");
  await page.shows("labelled a post");
  expect([(await desk.worker.admin("GET", "counts")).held, refused]).toEqual([1, []]);
});
