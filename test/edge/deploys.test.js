// Each isolate here is the Worker after another deploy, on the same database.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { launchBrowser } from "../support/browser.js";
import { ADMIN_KEY } from "../support/client.js";
import { fixtures, modelJson } from "../support/data.js";
import { startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

const posts = fixtures.filter((_, i) => i % 15 === 0).map(({ label, title, content }) => ({ label, title, content }));
const arms = [
  { name: "today", weight: 1 },
  { name: "next", model: "next.json", variant: "plr", weight: 0 },
];

let cluster;
let on;
let good;
let bad;
beforeAll(async () => {
  const flipped = fixtures.map((row) => ({ ...row, label: row.label === "spam" ? "ham" : "spam" }));
  [good, bad] = [modelJson(), await train(flipped, PRESETS.default)];
  const config = { auditRate: 1, liveLearning: false };
  const contest = (model, next, more = []) => ({
    model,
    models: { "next.json": next },
    config: { ...config, arms: [...arms, ...more] },
  });
  const deploys = {
    first: contest(good, bad),
    swapped: contest(bad, good),
    widened: contest(good, bad, [{ name: "third", variant: "plr", weight: 0 }]),
    monday: { model: good, config: { ...config, experiment: "nightly" } },
    tuesday: { model: bad, config: { ...config, experiment: "nightly" } },
  };
  cluster = await startIsolates(Object.values(deploys));
  on = Object.fromEntries(Object.keys(deploys).map((name, i) => [name, cluster.isolates[i]]));
});
afterAll(() => cluster.stop());

async function scoreAll(worker, list) {
  const decisions = [];
  for (const { label, ...post } of list) decisions.push({ decision: (await worker.score(post)).decision, label });
  await worker.control();
  return decisions;
}
const labelAll = async (worker, decisions) => {
  for (const given of decisions) await worker.admin("POST", "labels", { ...given, fromQueue: true });
};
const comparison = (worker) => worker.admin("GET", "comparison");

describe("the A/B figures", { shuffle: false }, () => {
  test("count the log and say what remains, but estimate nothing from sites' labels", async () => {
    expect((await (await on.first.send("GET", "/health")).json()).models).toEqual([good.id, bad.id]);
    const tried = await on.first.admin("POST", "try?variant=next", SPAM);
    expect(tried).toMatchObject({ arm: "next", model: bad.id, variant: "plr", verdict: "allow" });
    const decisions = await scoreAll(on.first, posts);
    for (const given of decisions) await on.first.feedback(given);
    const { pairs, leftOut } = await comparison(on.first);
    expect(pairs[0]).toMatchObject({ wrong: [0, 0], posts: posts.length, sentence: "Not enough labels yet." });
    expect(pairs[0].remaining).toMatchObject({ labels: 8, isLeast: true });
    const [{ held }] = await cluster.rows("SELECT avg(verdict = 'review') AS held FROM decisions");
    expect(pairs[0].rates[0]).toMatchObject({ review: { low: held, high: held }, hamBlocked: { low: 0, high: 1 } });
    expect(leftOut.notSampled).toBe(posts.length);

    await labelAll(on.first, decisions);
    expect((await on.first.admin("GET", "queue")).items).toEqual([]);
    const { pairs: after, arms: rates } = await comparison(on.first);
    expect([after[0].sentence, ...rates.map(({ misses }) => misses.value)]).toEqual([
      "today is better than next.",
      0,
      1,
    ]);
  });

  test("follow the models, not the arms' names, and outlast a new arm", async () => {
    expect((await comparison(on.widened)).pairs[0].sentence).toBe("today is better than next.");
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const textOn = async ({ origin }) => {
        await page.goto(`${origin}/console#key=${ADMIN_KEY}`);
        await page.getByRole("link", { name: "A/B" }).click();
        await page.locator(".verdict").waitFor();
        return page.locator("main").innerText();
      };
      expect(await textOn(on.first)).toContain("today is better than next.");
      expect(await page.locator(".ticks span").count()).toBeGreaterThan(2);
      expect(await textOn(on.swapped)).toMatch(/Not enough labels yet.*20 labels on posts that other models judged/s);
    } finally {
      await browser.close();
    }
  });

  test("of PSVM against PLR add up over nightly models", async () => {
    const day = (name) => range(3).map((i) => ({ content: `${HAM.content} ${name} ${i}`, label: "ham" }));
    await labelAll(on.monday, await scoreAll(on.monday, day("Monday")));
    await labelAll(on.tuesday, await scoreAll(on.tuesday, day("Tuesday")));
    const { pairs, leftOut } = await comparison(on.tuesday);
    expect(pairs[0]).toMatchObject({ addsUp: true, posts: 6, labels: { ham: 6, spam: 0 }, otherModels: 0 });
    expect(leftOut.otherExperiment).toBe(posts.length);
  });
});
