// A database that is slow, or drops a connection.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { fetchExport } from "../../trainer/server/pull.ts";
import { modelJson } from "../support/data.js";
import { RUNTIME, startIsolates } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

let cluster;
let worker;
beforeAll(async () => {
  cluster = await startIsolates([
    ...range(4).map(() => ({ model: modelJson(), config: { auditRate: 0.0001 } })),
    { model: modelJson(), config: { auditRate: 1, liveLearning: false } },
  ]);
  [worker] = cluster.isolates;
  await worker.admin("POST", "try", HAM);
});
afterAll(() => cluster.stop());
beforeEach(async () => {
  await cluster.empty("labels", "decisions", "hourly_counts");
  await worker.control({ failures: [] });
  await worker.tick();
});

/** Only D1 is reached over a connection, and so tried again. */
const onD1 = test.runIf(RUNTIME === "workerd");
const logged = async () => (await cluster.rows("SELECT count(*) AS n FROM decisions"))[0].n;

onD1.each(["before", "after"])("a connection lost %s each write loses and doubles nothing", async (when) => {
  const everyOther = () => worker.control({ failures: range(40).map((i) => (i % 2 ? "" : when)) });
  await everyOther();
  const posts = ["one", "two"].map((content) => ({ blog: `${when}.example`, content }));
  const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
  await everyOther();
  expect([await logged(), (await cluster.rows("SELECT total(scored) AS n FROM hourly_counts"))[0].n]).toEqual([2, 2]);
  const { action, labelled } = await worker.admin("POST", "labels", {
    decision: results[0].decision,
    label: "spam",
    wholeWriter: true,
  });
  await everyOther();
  expect([labelled, (await cluster.rows("SELECT seq FROM labels")).length]).toEqual([2, 2]);
  expect(await worker.admin("DELETE", `labels/${action}`)).toEqual({ undone: 2 });
});

test("erasing a name reaches its first post, while that is still on its way to the log", async () => {
  const isolate = cluster.isolates[1];
  await isolate.admin("POST", "try", HAM);
  await isolate.control({ delay: 1000 });
  await isolate.score({ ...HAM, type: "comment", blog: "a.example", author: "Late" });
  await worker.admin("POST", "erasures", { author: "Late" });
  await isolate.control({ delay: 0 });
  expect(await logged()).toBe(0);
});

test("a label that is sent again can undo what it did the first time", async () => {
  const label = () => worker.admin("POST", "labels", { post: HAM, label: "ham" });
  await label();
  expect(await worker.admin("DELETE", `labels/${(await label()).action}`)).toEqual({ undone: 1 });
});

test("a page of a search has no more posts than its limit", async () => {
  const posts = range(6).map((i) => ({ blog: "found.example", content: `${HAM.content} ${i}` }));
  await worker.post("/v1/score/batch", { posts });
  await worker.control();
  expect((await worker.admin("GET", "queue?view=all&q=found.example&limit=2")).items).toHaveLength(2);
});

onD1.each([
  ["its read fails", ["before", "before", "before", "before"], 0],
  ["the answer to its write is lost", ["", "after"], 1],
])("a post is logged, and the sample counts it at most once, when %s", async (_, failures, taken) => {
  const isolate = cluster.isolates[4];
  await cluster.empty("sample_days");
  await isolate.admin("POST", "try", HAM);
  await isolate.control({ failures });
  await isolate.score(HAM);
  await isolate.control();
  expect([await logged(), await cluster.rows("SELECT total(taken) AS taken FROM sample_days")]).toEqual([
    1,
    [{ taken }],
  ]);
});

test("a verdict given before the rules have loaded says so, and the queue has the right one", async () => {
  await worker.admin("POST", "rules", { action: "deny", kind: "authorId", value: "banned" });
  await worker.admin("POST", "rules", { action: "allow", kind: "authorId", value: "friend" });
  const slow = cluster.isolates[2];
  await slow.control({ delay: 400 });
  const posts = [{ ...HAM, authorId: "banned" }, { ...SPAM, authorId: "friend" }, HAM];
  const { results } = await (await slow.post("/v1/score/batch", { posts })).json();
  expect(results.map(({ verdict, reasons }) => [verdict, reasons[0]])).toEqual(
    ["allow", "spam", "allow"].map((verdict, i) => [
      verdict,
      { code: "incomplete", missing: ["rules", "labels", ...(posts[i].authorId ? ["standing"] : [])] },
    ]),
  );
  await slow.control({ delay: 0 });
  const { items } = await worker.admin("GET", "queue");
  expect(items.map(({ post, verdict, picked }) => `${post.authorId} ${verdict} ${picked}`).sort()).toEqual([
    "banned spam corrected",
    "friend allow corrected",
  ]);
  // One read in time shows that the store has recovered.
  await slow.score(posts[1]);
  await slow.control();
  expect((await slow.score(posts[0])).reasons[0].code).toBe("rule");
  await slow.control();
});

test("if the rules never come, the post is queued as unchecked", async () => {
  const broken = cluster.isolates[3];
  // The rings take two queries, and the rules and the labels are each loaded twice, on D1 with four tries.
  await broken.control({ failures: range(RUNTIME === "node" ? 6 : 24).map(() => "before") });
  await broken.score(HAM);
  await broken.control();
  expect((await worker.admin("GET", "queue")).items).toMatchObject([{ picked: "unchecked" }]);
});

test("pull tries again after a dropped connection and a 503, but not after a 404", async () => {
  const answers = [
    (response) => response.destroy(),
    (response) => response.writeHead(503).end(),
    (response) => response.writeHead(200, { "Content-Type": "application/x-ndjson" }).end('{"content":"x"}\n'),
    (response) => response.writeHead(404).end(),
  ];
  const server = createServer((_, response) => answers.shift()(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const pull = () => fetchExport({ url: `http://127.0.0.1:${server.address().port}/`, keys: ["key"] }, 0);
  expect((await pull()).rows).toEqual([{ content: "x" }]);
  await expect(pull()).rejects.toThrow("answered 404");
  server.close();
});
