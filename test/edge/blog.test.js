import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import { cli } from "../support/cli.js";
import { fileWith, fixtures, modelJson, modelPath, parseLines, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

const model = loadModel(modelJson());

function blogOf(scores, { content = (i) => `post ${i}`, reasons = [] } = {}) {
  const results = scores.map((logOdds) => ({
    logOdds,
    variant: "psvm",
    bias: 1,
    partitions: { words: logOdds - 1 },
    reasons,
  }));
  return judgeBlog(
    model,
    scores.map((_, i) => ({ content: content(i) })),
    results,
  );
}

test("one stray post does not condemn a blog, even when it is repeated or alone", () => {
  expect(blogOf([30, -5, -6, -7]).verdict).toBe("allow");
  expect(blogOf([30, -5]).verdict).toBe("allow");
  expect(blogOf([30, 30, 30, -5, -6], { content: (i) => `post ${Math.max(2, i)}` }).verdict).toBe("allow");
  expect(blogOf([30])).toMatchObject({
    verdict: "review",
    reasons: [{ code: "single-post" }, { code: "post", index: 0 }],
  });
});

test("a hundred mild posts do not add up to certainty", () => {
  expect(blogOf(Array(100).fill(0.8))).toMatchObject({ verdict: "review", logOdds: expect.closeTo(0.8, 9) });
});

test("a splog cannot hide behind as many copied articles, but an unfamiliar blog is not blocked", () => {
  const scores = [...Array(10).fill(12), ...Array(10).fill(-9)];
  expect(blogOf(scores)).toMatchObject({ verdict: "spam", bias: 1, partitions: { words: 11 } });
  expect(blogOf(scores, { reasons: [{ code: "unfamiliar" }] }).verdict).toBe("review");
});

const postsOf = (prefix, blog) =>
  fixtures
    .filter(({ id, type }) => id.startsWith(prefix) && type === "blog-post")
    .slice(0, 6)
    .map((post) => ({ ...post, blog }));
const honest = [...postsOf("ja-ham", "honest.example"), postsOf("ja-spam", "honest.example")[0]];
const splog = postsOf("en-spam", "splog.example");

test("/v1/score/blog and sweep agree, and sweep puts the splog first with its worst posts and hosts", async () => {
  const file = fileWith("posts.jsonl", toLines([...honest, ...splog, { content: "no blog" }]));
  const ranked = parseLines((await cli(["sweep", file, "--model", modelPath, "--json"])).stdout);
  expect(ranked.map(({ blog, verdict, posts }) => [blog, verdict, posts])).toEqual([
    ["splog.example", "spam", 6],
    ["honest.example", "allow", 7],
  ]);
  const { stdout, stderr } = await cli(["sweep", file, "--model", modelPath, "--top", "1"]);
  expect(stdout).toMatch(/^spam .* splog\.example.*\n( +\d+% en-spam.*\n){3}( +links to \S+\.example\n)+$/);
  expect(stderr).toContain("Left out 1 rows");

  const worker = await startWithDatabase();
  const judge = async () => (await worker.post("/v1/score/blog", { blog: "splog.example", posts: splog })).json();
  const answer = await judge();
  await worker.admin("POST", "rules", { action: "allow", kind: "blog", value: "splog.example" });
  const allowed = await judge();
  await worker.stop();
  expect(answer).toMatchObject({
    blog: "splog.example",
    verdict: "spam",
    logOdds: expect.closeTo(ranked[0].logOdds, 9),
  });
  expect(answer.results.map(({ id, decision }) => [id, decision.length])).toEqual(splog.map(({ id }) => [id, 32]));
  expect(allowed.verdict).toBe("allow");
});
