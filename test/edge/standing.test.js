// A writer's record: what it does for a post, the verdict on the writer, and what takes it away.
import { expect, test } from "vitest";
import { createClient } from "../../integrations/client/client.ts";
import { range } from "../../trainer/base/arrays.ts";
import { AKISMET_KEY, API_KEY } from "../support/client.js";
import { doubtfulPosts } from "../support/console.js";
import { splicedPosts } from "../support/corpus.js";
import { readLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";
import { DAY, reasonIn, useServer, verdictsOf } from "../support/writers.js";

const server = useServer();
const [DOUBTFUL] = doubtfulPosts(20)
  .filter(({ content }) => !/[\d/@]/.test(content))
  .map(({ content }) => ({ content }));

const on = (blog) => (post) => ({ type: "blog-post", blog, content: post.content });
const numbered = (post, count, more = "") =>
  range(count).map((i) => ({ content: `${post.content} ${"!".repeat(i)}${more}` }));

async function settle(posts) {
  const results = await server.scoreAll(posts);
  expect(new Set(verdictsOf(results))).toEqual(new Set(["allow"]));
  await server.control({ skew: 2 * DAY + 1000 });
  return results;
}

test("posts speak for their writer once they have settled, and each counts once", async () => {
  const own = on("diary.example");
  await server.scoreAll([...numbered(HAM, 3), ...numbered(HAM, 3)].map(own));
  expect((await server.tried(own(DOUBTFUL))).verdict).toBe("review");
  await server.control({ skew: 2 * DAY + 1000 });
  const result = await server.tried(own(DOUBTFUL));
  expect([result.verdict, reasonIn(result, "writer").standing]).toEqual([
    "allow",
    { allowed: 3, blocked: 0, labelledHam: 0, labelledSpam: 0 },
  ]);
  expect(Object.values(result.partitions).reduce((sum, term) => sum + term, result.bias)).toBeCloseTo(result.logOdds);
});

test("an account earns standing on every blog, and a typed name earns none", async () => {
  const comments = (who) => numbered(HAM, 5).map((post) => ({ ...post, type: "comment", blog: "a.example", ...who }));
  await settle([...comments({ authorId: "u7" }), ...comments({ author: "Ada" })]);
  const verdict = async (who) => (await server.tried({ ...DOUBTFUL, type: "comment", ...who })).verdict;
  expect(await verdict({ authorId: "u7", blog: "b.example" })).toBe("allow");
  expect(await verdict({ author: "Ada", blog: "a.example" })).toBe("review");
});

test("good standing covers a host that the writer has linked to, and no new one", async () => {
  const own = on("baker.example");
  await settle(numbered(HAM, 8, " My notes are at https://flour.example/notes").map(own));
  const weight = async (link) =>
    (await server.tried(own({ content: `${DOUBTFUL.content} ${link}` }))).partitions.writer;
  expect(await weight("https://flour.example/more")).toBeLessThan(0);
  for (const link of [
    "https://other.example/",
    "Ring 202-555-0188",
    '<a href="//hid.example"></a>',
    `${`<p>${HAM.content}</p>`.repeat(3000)} https://far.example/`,
  ])
    expect(await weight(link), link.slice(-30)).toBeUndefined();
});

test("a blog with twenty settled posts that turns to spam gets at most ten points more allowed than a stranger", async () => {
  const spam = ["en-link-drops", "en-long-life"]
    .flatMap((name) => readLines(`fixtures/${name}.jsonl`))
    .concat(splicedPosts(300, 4))
    .filter(({ label }) => label === "spam");
  await settle(numbered(HAM, 20).map(on("turncoat.example")));
  const allowed = { stranger: 0, first: 0 };
  // Each is tried as the first, which is the hardest case: after one is stopped, standing covers no other.
  for (const post of spam)
    for (const [who, blog] of Object.entries({ stranger: "stranger.example", first: "turncoat.example" }))
      allowed[who] += (await server.tried(on(blog)(post))).verdict === "allow";
  expect(spam.length).toBeGreaterThan(150);
  expect(allowed.first - allowed.stranger).toBeLessThanOrEqual(0.1 * spam.length);
  await server.scoreAll([on("turncoat.example")(SPAM)]);
  expect((await server.tried(on("turncoat.example")(DOUBTFUL))).partitions.writer).toBeUndefined();
});

test("a flood settles no more than the twenty posts that a record holds, and a steady writer's add up", async () => {
  await settle(numbered(HAM, 60).map(on("flood.example")));
  expect(await server.standing({ blog: "flood.example" })).toMatchObject({ posts: 60, standing: { allowed: 20 } });
  await settle(numbered(HAM, 15, " again").map(on("flood.example")));
  expect((await server.standing({ blog: "flood.example" })).standing.allowed).toBe(35);
});

test("the filter's own blocks, even with one wrong label, do not block a writer's next doubtful post", async () => {
  const own = on("unlucky.example");
  const results = await server.scoreAll(numbered(SPAM, 20).map(own));
  expect(new Set(verdictsOf(results))).toEqual(new Set(["spam"]));
  await server.control({ skew: 3 * DAY });
  const next = await server.tried(own(DOUBTFUL));
  expect([next.verdict, reasonIn(await server.tried(own(HAM)), "writer").weight > 0]).toEqual(["review", true]);
  const verdicts = [];
  for (const { decision } of results.slice(0, 2)) {
    await server.label({ decision, label: "spam" });
    verdicts.push((await server.tried(own(DOUBTFUL))).verdict);
  }
  expect(verdicts).toEqual(["review", "spam"]);
});

test("a blog's own clicks do not push a moderator's labels out of its record", async () => {
  await server.label({ post: on("washer.example")(SPAM), label: "spam" });
  const form = `api_key=${AKISMET_KEY}&blog=washer.example&comment_type=blog-post&comment_content=Hello`;
  for (const i of range(25)) await server.send("POST", "/1.1/submit-ham", form + i);
  expect((await server.standing({ blog: "washer.example" })).standing).toMatchObject({
    labelledSpam: 1,
    labelledHam: 0,
  });
});

test("with storeText off, a record has no name and no host", async () => {
  const bare = await startWithDatabase({ config: { storeText: false } });
  for (const who of [{ blog: "secret.example" }, { authorId: "secret" }]) await bare.scoreAndLog({ ...SPAM, ...who });
  const rows = await bare.rows("SELECT * FROM writers");
  await bare.stop();
  expect([rows.length, /secret|lucky/.test(JSON.stringify(rows))]).toEqual([2, false]);
});

test("a blog's verdict is kept up as posts come, and is that of scoring them together", async () => {
  const client = createClient({ url: server.origin, key: API_KEY });
  expect(await client.standing({ blog: "mixed.example" })).toMatchObject({ verdict: "allow", posts: 0 });
  const posts = [...numbered(HAM, 3), ...numbered(SPAM, 4)];
  const verdicts = [];
  for (const [i, post] of posts.entries()) {
    await server.scoreAndLog(on("mixed.example")(post));
    const kept = await client.standing({ blog: "HTTPS://Mixed.example/" });
    const whole = await client.scoreBlog(`twin${i}.example`, posts.slice(0, i + 1));
    expect([kept.verdict, kept.posts]).toEqual([whole.verdict, i + 1]);
    expect(kept.probability).toBeCloseTo(whole.probability, 1);
    verdicts.push(kept.verdict);
  }
  expect([verdicts[3], verdicts[6]]).toEqual(["allow", "spam"]);
  const rule = await server.admin("POST", "rules", { action: "allow", kind: "blog", value: "mixed.example" });
  expect(await client.standing({ blog: "mixed.example" })).toMatchObject({
    verdict: "allow",
    reasons: [{ code: "rule" }],
  });
  await server.admin("DELETE", `rules/${rule.id}`);
  await expect(client.standing({})).rejects.toMatchObject({ status: 400, field: "blog" });
});

test("writers are listed worst first, in pages, and leave the suspects when they are judged", async () => {
  await server.clear();
  await server.scoreAll([...numbered(SPAM, 3).map(on("old.example")), on("fine.example")(HAM)]);
  await server.control({ skew: 8 * DAY });
  const mild = { content: "Claim your free casino bonus now, click here" };
  const results = await server.scoreAll([HAM, ...numbered(mild, 3)].map(on("new.example")));
  const names = async (query) => (await server.admin("GET", `writers?${query}`)).writers.map(({ name }) => name);
  expect(await names("")).toEqual(["old.example", "new.example", "fine.example"]);
  expect(await names("suspect=true")).toEqual(["old.example", "new.example"]);
  for (const filter of ["new", "allowed"]) expect(await names(`${filter}=true`)).toEqual(["new.example"]);
  const paged = [];
  for (let page = { next: "" }; page.next !== undefined; ) {
    page = await server.admin("GET", `writers?limit=1${page.next && `&after=${encodeURIComponent(page.next)}`}`);
    paged.push(...page.writers);
  }
  expect(paged.map(({ name }) => name)).toEqual(await names(""));
  expect(paged[0].hosts).toEqual(["lucky-spins.example"]);

  const { action } = await server.label({ decision: results[1].decision, label: "spam", wholeWriter: true });
  expect(await names("suspect=true")).toEqual(["old.example"]);
  expect(await server.standing({ blog: "new.example" })).toMatchObject({
    verdict: "spam",
    standing: { labelledSpam: 4 },
  });
  await server.admin("DELETE", `labels/${action}`);
  expect(await names("suspect=true")).toEqual(["old.example", "new.example"]);
  expect((await server.standing({ blog: "new.example" })).standing.labelledSpam).toBe(0);
});

test("erasure takes a record, also one that has outlasted its posts, and so does retention", async () => {
  await server.clear();
  const comment = { ...HAM, type: "comment", blog: "c.example", authorId: "leaver" };
  await settle([comment, on("erased.example")(HAM), on("silent.example")(HAM), on("busy.example")(HAM)]);
  const left = async () => (await server.rows("SELECT name FROM writers ORDER BY 1")).map(({ name }) => name);
  await server.admin("POST", "erasures", { blog: "erased.example" });
  await server.empty("decisions");
  await server.admin("POST", "erasures", { authorId: "leaver" });
  expect(await left()).toEqual(["busy.example", "silent.example"]);
  await server.control({ skew: 20 * DAY });
  await server.scoreAndLog(on("busy.example")(DOUBTFUL));
  await server.prune(10 * DAY);
  expect(await left()).toEqual(["busy.example"]);
});

test("with a slow database a post is scored without its writer's record, says so, and is still added to it", async () => {
  const own = on("patient.example");
  await settle(numbered(HAM, 4).map(own));
  await server.tried(HAM);
  await server.control({ database: "slow" });
  const results = [];
  for (const post of numbered(HAM, 2, " later")) results.push(await server.score(own(post)));
  await server.control({ database: "up" });
  await server.control();
  for (const result of results) expect(reasonIn(result, "incomplete").missing).toEqual(["standing"]);
  await server.tried(own(HAM));
  await server.control();
  expect((await server.tried(own(DOUBTFUL))).verdict).toBe("allow");
  expect((await server.standing({ blog: "patient.example" })).posts).toBe(6);
});
