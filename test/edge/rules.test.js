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
  await rule("deny", "host", "https://Bad.example/");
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

const link = (href) => ({ content: `See <a href="${href}">this</a>.`, format: "html" });

test.each([
  "https://l.social.example/l.php?u=https%3A%2F%2Fwww.loans.example%2Fa&h=AT0",
  "https://a.example/out?next=https%253A%252F%252Floans.example",
  "https://a.example/r?to=https://b.example/go%3Furl%3Dloans.example",
  "https://video.example/redirect?q=loans.example",
  "https://anon.example/?https://loans.example/",
  "https://archive.example/web/2020/http://loans.example/a",
  `https://search.example/ck/a?p=1&u=a1${btoa("https://loans.example/?a").replace(/=/g, "")}`,
  "https://www.google.co.jp/amp/s/loans.example/a/amp",
  "https://loans-example.cdn.ampproject.org/c/s/loans.example/a",
  "https://loans-example.translate.goog/a?_x_tr_sl=ja",
])("a denied host is seen through %s", async (href) => {
  await rule("deny", "host", "loans.example");
  for (const post of [link(href), { content: `See ${href} today` }, { ...HAM, authorUrl: href }])
    expect(await isRuled(post)).toBe(true);
  for (const query of ["q=loans.example", "utm_source=https://loans.example"])
    expect(await isRuled(link(`https://search.example/search?${query}`))).toBe(false);
});

test("an allowed host does not excuse its redirect to elsewhere", async () => {
  const logOdds = async (href) => (await worker.admin("POST", "try", link(href))).logOdds;
  const hrefs = ["https://friend.example/a", "https://friend.example/out?url=https://casino.example/"];
  const before = await Promise.all(hrefs.map(logOdds));
  await rule("allow", "host", "friend.example");
  const after = await Promise.all(hrefs.map(logOdds));
  expect([after[0] < before[0], after[1]]).toEqual([true, before[1]]);
});

test.each([
  [
    "tinyurl.com/Pay4",
    ["http://www.tinyurl.com/Pay4/", "//tinyurl.com/a/../%50ay4?x=1#y"],
    ["https://tinyurl.com/Pay45", "https://tinyurl.com/"],
  ],
  [
    "https://video.example/watch?v=abc&utm_source=x",
    ["https://m.video.example/watch?t=9&v=abc"],
    ["https://video.example/watch?v=abcd"],
  ],
  ["blog.example/副業", ["https://blog.example/%E5%89%AF%E6%A5%AD/1"], ["https://blog.example/料理"]],
])("a rule for %s matches that address and no other of its host", async (value, matched, others) => {
  await rule("deny", "host", value);
  for (const href of [...matched, ...others]) expect(await isRuled(link(href)), href).toBe(matched.includes(href));
});

test("a phone rule sees a number in a link or a name, and through marks and stand-ins", async () => {
  await rule("deny", "phone", "+81 90 5550 1101");
  const typed = [
    "090_5550_1101",
    "090→5550→1101",
    "+81📞90📞5550📞1101",
    "O9O-555о-||01",
    "090|5550|1101",
    "090-555〇-1!Ol",
  ];
  const hrefs = [
    "tel:090-5550-1101",
    "sms:+819055501101?body=hi",
    "https://wa.me/819055501101",
    "https://api.whatsapp.com/send?phone=%2B819055501101",
  ];
  const posts = [
    ...typed.map((number) => ({ content: `Ring ${number} today` })),
    ...hrefs.map(link),
    { ...HAM, author: "Desk 09055501101" },
  ];
  for (const post of posts) expect(await isRuled(post), JSON.stringify(post)).toBe(true);
  for (const post of [
    link("https://shop.example/item/819055501101"),
    { content: "Sizes 090, 5550, 1101 or | 090 | 5550 | 1101 |" },
  ])
    expect(await isRuled(post)).toBe(false);
});

test("a phrase rule reads the author's name, and Japanese through its punctuation", async () => {
  await rule("deny", "phrase", "高額・バイト");
  await rule("deny", "phrase", "essay help");
  const posts = [
    { content: "高★額、バイ…ト募集" },
    { content: "高額バイト" },
    { ...HAM, author: "Best Essay Help UK" },
  ];
  for (const post of posts) expect(await isRuled(post), JSON.stringify(post)).toBe(true);
  for (const content of ["高額なバイト", "家賃は高額。バイトを探す", "I wrote an essay. Help came late."])
    expect(await isRuled({ content })).toBe(false);
});

test("adding a rule again keeps its note, unless another is given", async () => {
  await rule("deny", "host", "noted.example", { note: "first" });
  expect((await rule("deny", "host", "noted.example")).note).toBe("first");
  expect((await rule("deny", "host", "noted.example", { note: "second" })).note).toBe("second");
});
