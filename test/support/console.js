import { setTimeout } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { launchBrowser } from "./browser.js";
import { ADMIN_KEY } from "./client.js";
import { fixtures, modelJson } from "./data.js";
import { startWithDatabase } from "./database.js";

/** Posts that the fixtures' model holds by their probability alone, each with another text, whoever of `authors` signs it. */
export function doubtfulPosts(count, authors = [undefined]) {
  const model = loadModel(modelJson());
  const isHeld = (post) => {
    const { verdict, reasons } = score(model, post);
    return verdict === "review" && reasons.every((reason) => "weight" in reason);
  };
  const [spam, ham] = ["spam", "ham"].map((label) =>
    fixtures.filter((row) => row.label === label && /^[a-z ,.!']{30}/i.test(row.content)),
  );
  const found = [];
  for (const [i, { content }] of spam.entries()) {
    const mixed = (hams, spams) => `${ham[i].content.slice(0, hams)} ${content.slice(0, spams)}`;
    const post = range(16)
      .map((n) => ({ type: "comment", content: mixed(15 + 15 * (n >> 2), 15 + 15 * (n & 3)) }))
      .find((post) => authors.every((author) => isHeld({ ...post, author })));
    if (post && found.push(post) === count) return found;
  }
  throw new Error(`The model holds only ${found.length} mixtures of spam and ham.`);
}

/** Each test of the file gets an empty database and new tabs, and fails if a page throws, or reaches for another site. */
export function useConsole({ latency: usualLatency, ...options }) {
  const desk = {};
  let browser;
  let complaints;
  beforeAll(async () => {
    [desk.worker, browser] = await Promise.all([startWithDatabase(options), launchBrowser()]);
  });
  beforeEach(async () => {
    complaints = [];
    await desk.worker.clear();
    for (const table of ["rules", "moderators"])
      for (const { id } of (await desk.worker.admin("GET", table))[table])
        await desk.worker.admin("DELETE", `${table}/${id}`);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(complaints).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), desk.worker.stop()]));

  desk.openTab = async (
    address,
    { key = ADMIN_KEY, origin = desk.worker.origin, latency = usualLatency, ...context } = {},
  ) => {
    const page = await (await browser.newContext(context)).newPage();
    page.setDefaultTimeout(Number(process.env.WAIT ?? 30_000));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && complaints.push(line.text()));
    page.on("request", (request) => !request.url().startsWith(origin) && complaints.push(request.url()));
    // Half on the way there and half on the way back, so that the server's state can change in both.
    const travel = () => setTimeout(latency / 2);
    if (latency)
      await page.route("**/v1/**", async (route) => {
        await travel();
        const response = await route.fetch().catch(() => undefined);
        await travel();
        await (response ? route.fulfill({ response }) : route.abort()).catch(() => {});
      });
    await page.clock.install();
    const go = (to) => page.evaluate((hash) => Object.assign(location, { hash }).hash, to);
    const response = await page.goto(`${origin}/console/${key && `#key=${key}`}`);
    await go(address);
    return Object.assign(page, {
      response,
      go,
      shows: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      push: (name) => page.getByRole("button", { name, exact: true }).first().click(),
      /** Waits until the list has this many rows. */
      lists: (count) => expect.poll(() => page.locator(".list .rows > li").count(), { timeout: 30_000 }).toBe(count),
      saved: () => page.locator('[aria-busy="false"]').waitFor({ state: "attached" }),
      async keys(...keys) {
        for (const key of keys) await page.keyboard.press(key);
      },
    });
  };
  desk.log = async (posts, worker = desk.worker) => {
    const results = [];
    // One by one, since those of the same millisecond have no order.
    for (const post of posts) results.push(await worker.score(post));
    await worker.control();
    return results;
  };
  desk.labels = async (worker = desk.worker) =>
    (await worker.exported()).flatMap(({ id, label }) => (label ? `${id} ${label}` : [])).sort();
  return desk;
}
