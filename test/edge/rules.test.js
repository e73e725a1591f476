import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { storeRules } from "../support/full-database.js";
import { HAM, SPAM } from "../support/posts.js";

let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());
afterEach(async () => {
  for (const { id } of (await worker.admin("GET", "rules")).rules) await worker.admin("DELETE", `rules/${id}`);
});

const rule = (action, kind, value, more) => worker.admin("POST", "rules", { action, kind, value, ...more });
const isRuled = async (post) => (await worker.admin("POST", "try", post)).reasons.some(({ code }) => code === "rule");
const verdict = async (post) => (await worker.score(post)).verdict;

test("a denied host blocks its subdomains, hidden links and authors' sites, and shows as a reason", async () => {
  await rule("deny", "host", "https://Bad.example/page");
  const { reasons } = await worker.score({ content: `${HAM.content} http://www.bad.example` });
  expect(reasons[0]).toEqual({ code: "rule", action: "deny", kind: "host", value: "bad.example" });
  expect(await verdict({ content: `${HAM.content}<a href="//bad.example"></a>` })).toBe("spam");
  expect(await verdict({ ...HAM, authorUrl: "bad.example" })).toBe("spam");
  expect(await verdict({ content: `${HAM.content} http://notbad.example` })).not.toBe("spam");
});

test("a host that is no valid Punycode is listed as it was typed", async () => {
  const value = "xn--99999999999.example";
  await storeRules(worker.driver, [{ action: "deny", kind: "host", value }]);
  expect((await worker.admin("GET", "rules")).rules).toEqual([
    { id: expect.any(Number), action: "deny", kind: "host", value },
  ]);
});

test("with as many rules as there may be, one can still be changed", async () => {
  await storeRules(
    worker.driver,
    range(2000).map((i) => ({ action: "deny", kind: "host", value: `h${i}.example` })),
  );
  const attempts = await Promise.allSettled(
    ["h7.example", "new.example"].map((host) => rule("deny", "host", host, { note: "n" })),
  );
  await worker.rows("DELETE FROM rules");
  expect(attempts).toMatchObject([{ value: { note: "n" } }, { reason: { message: expect.stringMatching(/^413/) } }]);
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

test.each([
  ["phrase", "Cheap  Pills", "so ＣＨＥＡＰ pills!", true],
  ["phrase", "cheap pills", "<p hidden>cheap p\u200bills</p>", true],
  ["phrase", "cialis", "ask a specialist", false],
  ["phrase", "副業", "簡単な副業を紹介します", true],
  ["phone", "+1 (800) 555-0142", "call 800.555.0142 today", true],
  ["phone", "03-5555-0142", "お電話は０３ー５５５５ー０１４２まで", true],
  ["phone", "+1 800 555 0142", "call 800 555 0143", false],
  ["host", "www.shop.example", "http://shop.example/", true],
  ["host", "日本語.example", "http://xn--wgv71a119e.example/", true],
])("a %s rule for %j, on %j: %s", async (kind, value, content, matches) => {
  await rule("deny", kind, value);
  expect(await isRuled({ content })).toBe(matches);
});

test("a rule for one blog holds on no other, and keeps its note and its host in Unicode", async () => {
  await rule("deny", "host", "日本語.example", { blog: "https://www.one.example/", note: "Asked for by the owner" });
  const on = (blog) => isRuled({ type: "comment", blog, content: "http://日本語.example" });
  expect([await on("one.example"), await on("two.example"), await on(undefined)]).toEqual([true, false, false]);
  expect((await worker.admin("GET", "rules")).rules).toMatchObject([
    { value: "xn--wgv71a119e.example", unicode: "日本語.example", blog: "one.example", note: "Asked for by the owner" },
  ]);
});

test.each([
  [{ site: "one.example" }, "site", /not a field/],
  [{ value: "co.uk" }, "value", /shared by all/],
  [{ value: "*.co.jp" }, "value", /shared by all/],
  [{ value: "a.example, b.example" }, "value", /one value/],
  [{ value: "localhost" }, "value", /one site|a host/],
  [{ kind: "phrase", value: "!!!" }, "value", /phrase of 3/],
  [{ kind: "phone", value: "555" }, "value", /10 to 15 digits/],
  [{ kind: "phrase", value: "trust me", action: "allow" }, "action", /anyone can type/],
  [{ expires: "2020-01-01" }, "expires", /time to come/],
  [{ expires: "2999-02-30" }, "expires", /time to come/],
])("the rule %j is refused", async (fields, field, detail) => {
  const body = { action: "deny", kind: "host", value: "a.example", ...fields };
  const problem = await (await worker.post("/v1/admin/rules", body, ADMIN_KEY)).json();
  expect(problem).toMatchObject({ status: 400, field, detail: expect.stringMatching(detail) });
});

test("a preview lists the logged posts that a rule would match, and adds none", async () => {
  const contents = ["See http://m.seen.example/a", "Ring 0120-555-0199 for Blue Widgets", "http://unseen.example"];
  for (const [id, content] of contents.entries()) await worker.scoreAndLog({ id, content });
  const matched = async (kind, value) =>
    (await worker.admin("POST", "rules/preview", { action: "deny", kind, value })).items.map(({ post }) => post.id);
  expect([
    await matched("host", "www.seen.example"),
    await matched("phone", "01205550199"),
    await matched("phrase", "blue widgets"),
    (await worker.admin("GET", "rules")).rules,
  ]).toEqual([[0], [1], [1], []]);
});
