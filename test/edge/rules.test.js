import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { RuleCache } from "../../edge/moderation/rule-cache.ts";
import { d1Store } from "../../edge/store/d1/d1-store.ts";
import { ADMIN_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());
afterEach(async () => {
  vi.useRealTimers();
  for (const { id } of (await worker.admin("GET", "rules")).rules) await worker.admin("DELETE", `rules/${id}`);
});

const rule = (action, kind, value) => worker.admin("POST", "rules", { action, kind, value });
const verdict = async (post) => (await worker.score(post)).verdict;

test("a denied host blocks its subdomains, hidden links and authors' sites, and shows as a reason", async () => {
  await rule("deny", "host", "https://Bad.example/page");
  const { reasons } = await worker.score({ content: `${HAM.content} http://www.bad.example` });
  expect(reasons[0]).toEqual({ code: "rule", action: "deny", kind: "host", value: "bad.example" });
  expect(await verdict({ content: `${HAM.content}<a href="//bad.example"></a>` })).toBe("spam");
  expect(await verdict({ ...HAM, authorUrl: "bad.example" })).toBe("spam");
  expect(await verdict({ content: `${HAM.content} http://notbad.example` })).not.toBe("spam");
});

test("deny wins over allow, and a blog's rule spares the comments on it", async () => {
  await rule("allow", "blog", "mine.example");
  await rule("deny", "author", "Pest");
  const post = { blog: "https://mine.example/", type: "blog-post" };
  expect(await verdict({ ...post, ...SPAM })).toBe("allow");
  expect(await verdict({ ...post, ...HAM, author: "pest " })).toBe("spam");
  expect(await verdict({ ...post, ...SPAM, type: "comment" })).toBe("spam");
});

test("an author is allowed by id, never by a typed name", async () => {
  expect(
    (await worker.post("/v1/admin/rules", { action: "allow", kind: "author", value: "editor" }, ADMIN_KEY)).status,
  ).toBe(400);
  await rule("allow", "authorId", "editor");
  expect([await verdict({ ...SPAM, authorId: "editor" }), await verdict({ ...SPAM, author: "editor" })]).toEqual([
    "allow",
    "spam",
  ]);
});

test("an allowed host excuses only its own links", async () => {
  const link = "http://free-bonus-casino.example/win-cash-now";
  const before = await worker.score({ content: `${link} Thanks for the recipe` });
  await rule("allow", "host", "free-bonus-casino.example");
  const plain = await worker.score({ content: "Thanks for the recipe" });
  expect(before.logOdds).toBeGreaterThan(plain.logOdds + 1);
  expect((await worker.score({ content: `${link} Thanks for the recipe` })).logOdds).toBe(plain.logOdds);
  expect((await worker.score({ content: `<a href="${link}"></a>Thanks for the recipe` })).logOdds).toBe(plain.logOdds);
  expect(await verdict({ content: `${link} ${SPAM.content}` })).toBe("spam");
});

test("a blog that keeps linking to a denied host is spam, and one that did once is not", async () => {
  await rule("deny", "host", "bad.example");
  const blogWith = async (linking) => {
    const posts = [0, 1, 2].map((i) => ({ content: `${HAM.content} ${i} ${i < linking ? "http://bad.example" : ""}` }));
    return (await (await worker.post("/v1/score/blog", { blog: "b.example", posts })).json()).verdict;
  };
  expect([await blogWith(1), await blogWith(2)]).toEqual(["allow", "spam"]);
});

test("another isolate has a new rule within a minute", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const cache = new RuleCache();
  const denies = async () => {
    await cache.refresher.ensure(d1Store(worker.db), () => {});
    return cache.rules.forHost("deny", "new.example") !== undefined;
  };
  await cache.refresher.reload(d1Store(worker.db));
  await rule("deny", "host", "new.example");
  expect(await denies()).toBe(false);
  vi.setSystemTime(Date.now() + 55_000);
  await expect.poll(denies).toBe(true);
});
