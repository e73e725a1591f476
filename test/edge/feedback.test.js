import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { idAt } from "../../edge/store/decision-id.ts";
import { createStore } from "../../edge/store/store.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { ADMIN_KEY } from "../support/client.js";
import { fileWith, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const DAY = 86_400_000;
let worker;
beforeAll(async () => {
  worker = await startWithDatabase({ config: { maxLogMegabytes: 0.05 } });
});
afterAll(() => worker.stop());
beforeEach(() => worker.clear());

const labels = async () => (await worker.exported()).map(({ label, source }) => `${label} ${source}`);

describe("the log", () => {
  test("keeps the post and each arm's score, and no IP address or email", async () => {
    const post = {
      ...SPAM,
      id: 7,
      ip: "203.0.113.9",
      authorEmail: "me@mail.example",
      author: "me@mail.example",
      authorId: "203.0.113.9:443",
      authorUrl: "http://jo@home.example",
    };
    const { probability } = await worker.scoreAndLog(post);
    const [row] = await worker.rows("SELECT * FROM decisions");
    expect(JSON.parse(row.post)).toMatchObject({ ...SPAM, id: 7 });
    expect(JSON.parse(row.scores)).toMatchObject({ psvm: { probability }, plr: { verdict: "spam" } });
    expect(JSON.stringify(row)).not.toMatch(/203\.0|mail\.example|jo@/);
  });

  test("holds a full batch, and cuts the longest post to fit a row", async () => {
    const posts = [
      { content: "\u0001".repeat(300_000) },
      ...Array.from({ length: 99 }, (_, i) => ({ content: `${i} ${"あ".repeat(600)}` })),
    ];
    // The other's log is too small for them.
    const roomy = await startWithDatabase();
    onTestFinished(() => roomy.stop());
    await roomy.post("/v1/score/batch", { posts });
    await roomy.control();
    expect(await roomy.rows("SELECT count(*) AS n, max(length(post ->> 'content')) AS longest FROM decisions")).toEqual(
      [{ n: 100, longest: 200_000 }],
    );
  });

  test("is pruned by age and by size, and labels are not", async () => {
    const { decision } = await worker.scoreAndLog(SPAM);
    await worker.feedback({ decision, label: "ham" });
    await worker.prune(29 * DAY);
    expect(await worker.rows("SELECT id FROM decisions")).toEqual([{ id: decision }]);
    await worker.prune(31 * DAY);
    expect(await worker.rows("SELECT id FROM decisions")).toEqual([]);

    const ids = [];
    for (let i = 0; i < 4; i++) ids.push({ id: (await worker.scoreAndLog({ content: "x".repeat(18_000) })).decision });
    await worker.prune();
    expect(await worker.rows("SELECT id FROM decisions")).toEqual(ids.slice(2));
    expect(await worker.exported()).toMatchObject([{ ...SPAM, label: "ham" }]);
    expect(await worker.feedback({ decision, label: "spam" })).toMatchObject({ label: "spam", trainable: true });
    expect(await labels()).toEqual(["spam site"]);
  });
});

describe("feedback", () => {
  test("repeats are harmless, the latest wins, and a decision and its post are one", async () => {
    const { decision } = await worker.score(SPAM);
    for (let i = 0; i < 3; i++)
      expect(await worker.feedback({ decision, label: "ham" })).toEqual({
        stored: true,
        label: "ham",
        source: "site",
        trainable: true,
      });
    expect(await worker.rows("SELECT seq FROM labels")).toHaveLength(1);
    await worker.feedback({ post: SPAM, label: "spam" });
    expect(await labels()).toEqual(["spam site"]);
    await worker.feedback({ decision, label: "ham" });
    expect(await labels()).toEqual(["ham site"]);
  });

  test("a moderator's label is never overridden by a site's", async () => {
    await worker.feedback({ post: SPAM, label: "spam" }, ADMIN_KEY);
    expect(await worker.feedback({ post: SPAM, label: "ham" })).toMatchObject({ label: "spam", source: "moderator" });
    expect(await labels()).toEqual(["spam moderator"]);
    await worker.feedback({ post: SPAM, label: "ham" }, ADMIN_KEY);
    expect(await labels()).toEqual(["ham moderator"]);
  });

  test("one that overtakes the log write gains its text when the write arrives", async () => {
    const { decision } = await worker.scoreAndLog(HAM);
    const store = createStore(worker.driver);
    const late = await store.findDecision(decision);
    await worker.clear();
    expect(await worker.feedback({ decision, label: "spam" })).toMatchObject({ stored: true, trainable: false });
    expect(await worker.exported()).toEqual([]);
    await store.logDecisions([late]);
    expect(await worker.exported()).toMatchObject([{ ...HAM, label: "spam" }]);
  });

  test("with no text to train on, the reply asks for the post, and then it trains", async () => {
    const decision = idAt(Date.now() - 40 * DAY).padEnd(32, "0");
    expect(await worker.feedback({ decision, label: "spam" }, ADMIN_KEY)).toMatchObject({
      trainable: false,
      detail: expect.stringContaining('"post"'),
    });
    expect(await worker.feedback({ decision, post: SPAM, label: "ham" })).toMatchObject({
      trainable: true,
      label: "spam",
    });
    expect(await labels()).toEqual(["spam moderator"]);
  });

  test.each([
    [{ label: "spam" }, "decision"],
    [{ label: "spam", decision: "1" }, "decision"],
    [{ label: "junk", post: SPAM }, "label"],
    [{ label: "spam", post: {} }, "post.content"],
  ])("%j is 400", async (body, field) =>
    expect(await (await worker.post("/v1/feedback", body)).json()).toMatchObject({ status: 400, field }),
  );
});

describe("moderating", () => {
  test("undo brings back the label before, or withdraws the only one", async () => {
    const first = await worker.admin("POST", "labels", { post: HAM, label: "spam" });
    await worker.admin("DELETE", `labels/${first.action}`);
    expect(await worker.exported()).toEqual([
      {
        ...HAM,
        withdrawn: true,
        storedAt: expect.any(String),
        history: [{ label: "spam", source: "moderator", at: expect.any(String), undone: expect.any(String) }],
      },
    ]);
    await worker.feedback({ post: HAM, label: "ham" });
    const second = await worker.admin("POST", "labels", { post: HAM, label: "spam" });
    await worker.admin("DELETE", `labels/${second.action}`);
    expect(await labels()).toEqual(["ham site"]);
  });

  test("labelling a whole blog labels its posts, and not the comments on it", async () => {
    const blog = "https://splog.example";
    const { decision } = await worker.scoreAndLog({ blog, content: "one" });
    await worker.scoreAndLog({ blog: "http://Splog.example/", content: "two" });
    await worker.scoreAndLog({ blog, type: "comment", author: "visitor", content: "three" });
    await worker.scoreAndLog({ blog: "https://other.example", content: "four" });
    expect(await worker.admin("POST", "labels", { decision, label: "spam", wholeWriter: true })).toMatchObject({
      labelled: 2,
    });
    expect((await worker.exported()).map(({ content }) => content)).toEqual(["one", "two"]);
  });
});

test("a typed name is labelled as a whole only on its own site", async () => {
  const comment = (blog, content) => worker.scoreAndLog({ type: "comment", author: "John", blog, content });
  const [{ decision }] = [
    await comment("a.example", "one"),
    await comment("a.example", "two"),
    await comment("b.example", "three"),
  ];
  await worker.admin("POST", "labels", { decision, label: "spam", wholeWriter: true });
  expect((await worker.exported()).map(({ content }) => content)).toEqual(["one", "two"]);
});

describe("the export", () => {
  test("pages through erasures, labels and, on request, unlabelled posts", async () => {
    for (const authorId of ["a", "b", "c"]) await worker.admin("POST", "erasures", { authorId });
    for (let i = 0; i < 5; i++)
      await worker.feedback({
        decision: (await worker.scoreAndLog({ content: `labelled ${i}` })).decision,
        label: "ham",
      });
    for (let i = 0; i < 3; i++) await worker.scoreAndLog({ content: `unlabelled ${i}` });
    const whole = await worker.exported("?unlabelledDays=1");
    expect(whole.map(({ erased, label }) => (erased ? "e" : label ? "l" : "u")).join("")).toBe("eeellllluuu");
    for (const limit of [1, 2, 3]) expect(await worker.exported(`?unlabelledDays=1&limit=${limit}`)).toEqual(whole);
    expect(await worker.exported()).toEqual(whole.slice(0, 8));
  });

  test("an erasure empties the database, and reaches a corpus that was exported before it", async () => {
    const posts = [
      { blog: "https://gone.example", content: "one" },
      { authorId: "me@mail.example", content: "two" },
      { blog: "https://stays.example", content: "three" },
    ];
    for (const post of posts) await worker.feedback({ decision: (await worker.score(post)).decision, label: "ham" });
    const corpus = fileWith("corpus.jsonl", toLines([...(await worker.exported()), posts[1]]));
    expect(await worker.admin("POST", "erasures", { blog: "gone.example/" })).toEqual({ decisions: 1, labels: 1 });
    expect(await worker.admin("POST", "erasures", { authorId: "me@mail.example" })).toEqual({
      decisions: 1,
      labels: 1,
    });
    expect(JSON.stringify(await worker.exported("?unlabelledDays=1"))).not.toMatch(/gone|"one"|"two"/);
    await worker.feedback({ post: { ...posts[0], content: "written later" }, label: "ham" });
    const rows = await readRows([fileWith("export.jsonl", toLines(await worker.exported())), corpus]);
    expect(new Set(rows.map(({ content }) => content))).toEqual(new Set(["three", "written later"]));
  });
});

test("observe-only answers allow and records the real verdict; with text off, the log has none", async () => {
  const quiet = await startWithDatabase({ config: { observeOnly: true, storeText: false } });
  try {
    const result = await quiet.scoreAndLog({ ...SPAM, author: "somebody" });
    expect(result).toMatchObject({ verdict: "allow", observed: "spam" });
    const [row] = await quiet.rows("SELECT * FROM decisions");
    expect(row).toMatchObject({ verdict: "spam", post: null });
    expect(JSON.stringify(row)).not.toMatch(/casino|somebody/);
    expect(await quiet.feedback({ decision: result.decision, label: "spam" })).toMatchObject({ trainable: false });
    expect(await quiet.feedback({ decision: result.decision, label: "spam", post: SPAM })).toMatchObject({
      trainable: true,
    });
    expect(await quiet.exported()).toMatchObject([{ ...SPAM, label: "spam" }]);
  } finally {
    await quiet.stop();
  }
});
