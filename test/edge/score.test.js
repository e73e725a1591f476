import { once } from "node:events";
import { request } from "node:http";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { API_KEY } from "../support/client.js";
import { fixtures, modelJson, modelPath, parseLines, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { RUNTIME } from "../support/isolates.js";
import { startWorker } from "../support/worker.js";

let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());

/** Node and workerd may differ in the last bit of a logarithm. */
const rounded = (results) =>
  JSON.parse(JSON.stringify(results, (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) : value)));

test.each(["psvm", "plr"])(
  "%s: the Worker and the CLI agree on every fixture, and on other unspaced scripts",
  async (variant) => {
    const posts = [...fixtures, { content: "วันนี้อากาศดีมากไปเที่ยวทะเลกัน" }, { content: "今天天气很好我们去公园散步" }];
    const expected = parseLines(
      (await cli(["score", "-", "--model", modelPath, "--variant", variant], { input: toLines(posts) })).stdout,
    );
    const results = [];
    for (let i = 0; i < posts.length; i += 100) {
      results.push(
        ...(await (await worker.post(`/v1/score/batch?variant=${variant}`, { posts: posts.slice(i, i + 100) })).json())
          .results,
      );
    }
    expect(results).toHaveLength(posts.length);
    expect(rounded(results.map(({ decision: _, ...result }) => result))).toEqual(
      rounded(expected.map((result) => ({ ...result, arm: variant }))),
    );
    expect(await (await worker.post(`/v1/score?variant=${variant}`, posts[0])).json()).toEqual({
      ...results[0],
      decision: expect.any(String),
    });
  },
);

test("/health needs no key", async () => {
  expect(await (await worker.send("GET", "/health")).json()).toMatchObject({ status: "ok", models: [modelJson().id] });
});

const post = { content: "hello" };

test.each(
  [
    ["no key", 401, "/v1/score", post, null],
    ["a wrong key", 401, "/v1/score", post, `${API_KEY}${API_KEY}`],
    ["no key on a batch", 401, "/v1/score/batch", { posts: [] }, null],
    ["bad JSON", 400, "/v1/score", "{"],
    ["Shift_JIS", 400, "/v1/score", Buffer.from('{"content":"\x82\xa0"}', "latin1")],
    ["an id that a number cannot hold", 400, "/v1/score", { ...post, id: 2 ** 60 }, API_KEY, "id"],
    ["no body", 400, "/v1/score", ""],
    ["null", 400, "/v1/score", "null"],
    ["no content", 400, "/v1/score", {}, API_KEY, "content"],
    ["a bad format", 400, "/v1/score", { ...post, format: "rtf" }, API_KEY, "format"],
    ["a bad variant", 400, "/v1/score?variant=best", post, API_KEY, "variant"],
    ["a bad post in a batch", 400, "/v1/score/batch", { posts: [post, { content: 1 }] }, API_KEY, "posts.1.content"],
    ["101 posts", 413, "/v1/score/batch", { posts: Array(101).fill(post) }, API_KEY, "posts"],
    ["an unknown route", 404, "/v1/nothing", post],
    ["the wrong method", 405, "/health", post],
  ].map(([name, status, path, body, key = API_KEY, field]) => ({ name, status, path, body, key, field })),
)("$name is $status", async ({ status, path, body, key, field }) => {
  const response = await worker.post(path, body, key);
  expect([response.status, response.headers.get("Content-Type")]).toEqual([status, "application/problem+json"]);
  const problem = await response.json();
  expect([problem.status, problem.field, typeof problem.detail]).toEqual([status, field, "string"]);
});

// The request is never finished, so the answer cannot have waited for the rest.
test.each([
  ["declared", { "Content-Length": 2 ** 21 + 1 }, "x"],
  ["streamed", {}, "x".repeat(2 ** 21 + 1)],
])("a body over 2 MB, %s, is 413 at once", async (_, length, sent) => {
  const headers = { Authorization: `Bearer ${API_KEY}`, ...length };
  const sending = request(`${worker.origin}/v1/score`, { method: "POST", headers, agent: false }).on("error", () => {});
  sending.write(sent);
  const [response] = await once(sending, "response");
  sending.destroy();
  expect([response.statusCode, response.headers["content-type"]]).toEqual([413, "application/problem+json"]);
});

test("a refusal leaves the connection fit for the next request", async () => {
  for (let i = 0; i < 200; i++) {
    const response = await worker.post("/v1/score", { content: "x".repeat(i % 2 ? 100_000 : 10) }, "wrong");
    expect((await response.json()).status).toBe(401);
  }
});

test("what a visitor types is cut and scored, and fails no batch", async () => {
  const long = {
    type: "comment",
    content: "Nice.",
    author: `${"x".repeat(4095)}🍵 casino`,
    authorUrl: `http://a.example/${"y".repeat(9000)}`,
  };
  const { results } = await (await worker.post("/v1/score/batch", { posts: [post, long] })).json();
  await worker.control();
  const kept = (await worker.admin("GET", `posts/${results[1].decision}`)).post;
  expect([results.length, kept.author, kept.authorUrl.length]).toEqual([2, `${"x".repeat(4095)}\ufffd`, 4096]);
  const { status, stdout } = await cli(["score", "-", "--model", modelPath], { input: toLines([post, long]) });
  expect([status, parseLines(stdout)[1].logOdds]).toEqual([0, expect.closeTo(results[1].logOdds, 9)]);
});

test("half a surrogate pair and a NUL, in any field, are stored, listed, labelled and erased", async () => {
  const odd = "a\ud800b\0c";
  const fields = {
    type: "comment",
    id: odd,
    title: odd,
    content: odd,
    url: odd,
    blog: odd,
    author: odd,
    authorUrl: odd,
  };
  const { decision } = await worker.scoreAndLog(fields);
  await worker.admin("POST", "labels", { decision, label: "spam", wholeWriter: true });
  const rule = await worker.admin("POST", "rules", {
    action: "deny",
    kind: "author",
    value: odd,
    blog: odd,
    note: odd,
  });
  expect((await worker.admin("GET", "rules")).rules).toEqual([
    { ...rule, value: expect.stringMatching(/^a\ufffd+b\0c$/) },
  ]);
  for (const path of ["queue?view=all&brief=true&q=a%00", "actions", "comparison", "summary"])
    await worker.admin("GET", path);
  expect((await worker.admin("GET", `posts/${decision}`)).post.author).toBe(odd);
  expect((await worker.admin("POST", "erasures/preview", { author: odd })).posts).toMatchObject([{ blog: odd }]);
  expect(await worker.admin("POST", "erasures", { author: odd })).toMatchObject({ decisions: 1, labels: 1 });
  await worker.admin("DELETE", `rules/${rule.id}`);
});

test("no input gives a 500 or a NaN", async () => {
  const text = fc.string({ unit: "binary" });
  const anyPost = fc.record(
    { content: text, title: text, url: text, authorUrl: text, author: text, blog: text },
    { requiredKeys: ["content"] },
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyPost, fc.json(), fc.uint8Array()), async (body) => {
      const response = await worker.post("/v1/score", body);
      const { logOdds } = await response.json();
      expect([response.status, Number.isFinite(logOdds)]).toEqual(
        body.content === undefined ? [400, false] : [200, true],
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a Worker whose key is not set refuses everyone", async () => {
  const open = await startWithDatabase({}, { keys: {} });
  const statuses = await Promise.all(
    [null, "undefined", " "].map(async (key) => (await open.post("/v1/score", post, key)).status),
  );
  await open.stop();
  expect(statuses).toEqual([401, 401, 401]);
});

test.runIf(RUNTIME === "workerd")("a damaged model stops start-up", () =>
  expect(startWorker({ model: { ...modelJson(), id: "0" } })).rejects.toThrow(/failed to start/),
);
