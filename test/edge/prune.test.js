// What the log keeps when it is full or old.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { startWithDatabase } from "../support/database.js";
import { logManyPosts } from "../support/full-database.js";
import { HAM } from "../support/posts.js";

const MEGABYTES = 4;
const DAY = 86_400_000;
const HELD = "бонус 5000 http://win.example";

let worker;
beforeAll(async () => {
  worker = await startWithDatabase({ config: { maxLogMegabytes: MEGABYTES, auditRate: 0.0001, liveLearning: false } });
  await worker.admin("POST", "rules", { action: "deny", kind: "authorId", value: "flood" });
});
afterAll(() => worker.stop());
beforeEach(() => worker.clear());

const counts = () => worker.admin("GET", "counts");
async function sizeOnDisk() {
  await worker.rows("SELECT 1");
  return worker.driver.bytes;
}
async function log(posts) {
  const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
  await worker.control();
  return results;
}

test.each([200, 700, 1000, 2000, 4600, 20_000])(
  "a log of posts of %i bytes is pruned to its limit on disk",
  async (length) => {
    const empty = await sizeOnDisk();
    const count = Math.ceil((1.5e6 * MEGABYTES) / (length + 500));
    await logManyPosts(worker.driver, count, Date.now() - 1000 * count, { length });
    const [{ newest }] = await worker.rows("SELECT max(id) AS newest FROM decisions");
    await worker.prune();
    const share = ((await sizeOnDisk()) - empty) / (MEGABYTES * 1e6);
    expect(share).toBeGreaterThan(0.85);
    expect(share).toBeLessThan(1.03);
    expect(await worker.rows("SELECT max(id) AS newest FROM decisions")).toEqual([{ newest }]);
  },
);

test("when labels have filled the database, a request prunes the log, but not to nothing", async () => {
  await logManyPosts(worker.driver, 500, Date.now() - 600_000, { length: 2000 });
  await log([HAM]);
  await worker.control({ size: 480e6 });
  await worker.score(HAM);
  await worker.control({ size: null });
  const { all, held } = await counts();
  expect(held).toBe(16);
  expect(all - held).toBeGreaterThan(70);
  expect(all - held).toBeLessThan(100);
});

test("a flood of long blocked posts pushes out only its own kind, and the newest of those stay", async () => {
  await log([
    ...range(55).map((i) => ({ content: `${HELD}/${i}` })),
    ...range(20).map((i) => ({ content: `${HAM.content} ${i}` })),
  ]);
  const flood = [];
  for (const i of range(30))
    flood.push(...(await log([{ authorId: "flood", content: `${i} ${"buy ".repeat(150_000)}` }])));
  // The flood is 18 MB, and no scheduled job has run.
  expect(await sizeOnDisk()).toBeLessThan(1.5e6 * MEGABYTES);
  expect(await counts()).toMatchObject({ held: 55, allow: 20 });
  expect((await worker.admin("GET", "queue?view=spam&brief=true")).items[0].decision).toBe(flood.at(-1).decision);
});

test("a held post outlasts the log's age limit until anyone labels it", async () => {
  const [first, second] = await log([...range(3).map((i) => ({ content: `${HELD}/${i}` })), HAM]);
  await worker.prune(400 * DAY);
  expect(await counts()).toMatchObject({ held: 3, all: 3 });
  await worker.admin("POST", "labels", { decision: first.decision, label: "spam" });
  await worker.feedback({ decision: second.decision, label: "ham" });
  await worker.prune(400 * DAY);
  expect(await counts()).toMatchObject({ held: 1, all: 1 });
});

test("held posts that would fill the database stay, and only the longest lose their text", async () => {
  const [short] = await log([{ content: HELD }]);
  await logManyPosts(worker.driver, 90, Date.now() - DAY, { length: 1_800_000 });
  await worker.rows("UPDATE decisions SET waits_in = 'held'");
  await worker.prune();
  expect(await sizeOnDisk()).toBeLessThan(151e6);
  expect([(await counts()).held, (await worker.admin("GET", `posts/${short.decision}`)).post]).toEqual([
    91,
    { content: HELD },
  ]);
  expect(await worker.rows("SELECT count(post) > 80 AS most FROM decisions")).toEqual([{ most: 1 }]);
});
