// The whole cycle: posts, a moderator, `retrain`, and its model in service.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DAY } from "../../shared/base/time.ts";
import { loadModel } from "../../shared/model/load.ts";
import { wasTrainedOn } from "../../shared/model/trained-on.ts";
import { textKey } from "../../shared/post/same-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { withLiveLayer } from "../../trainer/retrain/live-layer.ts";
import { OfflineFilter } from "../../trainer/retrain/offline-filter.ts";
import { isUpheld } from "../../trainer/retrain/rehearse.ts";
import { compareVerdicts } from "../../trainer/retrain/served-gate.ts";
import { settledPosts } from "../../trainer/retrain/served-posts.ts";
import { splicedPosts } from "../support/corpus.js";
import { modelJson, modelPath, parseLines, readLines, toLines } from "../support/data.js";
import { postsOfDay, startHost } from "../support/living-host.js";
import { HAM, SPAM } from "../support/posts.js";

const STARTER = "dist/starter.json";

test("a host of 300 posts a day and no labels gets its own model in its first week, which no unconfirmed click has poisoned", async () => {
  const host = await startHost(STARTER);
  expect((await host.night()).text).toContain("It has scored only 0 posts");
  await host.passDay();
  expect((await host.night()).text).toContain("at least two days old, and there are 0");
  const honest = splicedPosts(400, 99).filter(({ label }) => label === "ham");
  const linking = honest.map(({ content }) => ({ type: "comment", content: `${content} https://victim.example/` }));
  for (const { content } of linking.slice(0, 60)) {
    const body = new URLSearchParams({ key: "replay", blog: "tenant.example", comment_content: content });
    const answer = await host.server.fetch("http://replay/1.1/submit-spam", { method: "POST", body });
    expect(await answer.text()).toContain("Thanks");
  }
  for (const _ of range(5)) await host.passDay();
  const [erased, ...others] = postsOfDay(2).filter(({ label }) => label === "ham");
  await host.admin("erasures", { blog: erased.blog });

  const outcome = await host.night();
  expect(outcome.replaced, outcome.text).toBe(true);
  const file = modelJson(host.files.model);
  const knows = (post) => wasTrainedOn(loadModel(file).trainedOn, textKey(post));
  // Settled posts train the model, and are neither kept nor exported as labels.
  expect(others.filter(knows).length).toBeGreaterThan(0.95 * others.length);
  expect(parseLines(readFileSync(host.files.corpus, "utf8")).length).toBeLessThan(400);
  expect([file.starter, knows(erased), linking.some(knows), postsOfDay(6).every(knows)]).toEqual([
    false,
    false,
    false,
    false,
  ]);
  const later = await Promise.all(linking.slice(60, 260).map((post) => host.admin("try", post)));
  expect(later.filter(({ verdict }) => verdict === "spam")).toEqual([]);

  // An empty night.
  expect(await host.night()).toMatchObject({ replaced: false, text: expect.stringContaining("only 0 posts") });
  await host.label([]);
  const { served, retraining } = await host.admin("models");
  expect([served.flatMap(({ models }) => models), retraining.replaced]).toEqual([
    [file.id, modelJson(STARTER).id],
    false,
  ]);
});

const PAST = splicedPosts(1500, 50);

test.each([
  ["flipped labels", PAST.map((row) => ({ ...row, label: row.label === "spam" ? "ham" : "spam" }))],
  ["an export that was all imported as spam", PAST.map((row) => ({ ...row, label: "spam" }))],
  ["an export that was all imported as ham", PAST.map((row) => ({ ...row, label: "ham" }))],
])("the gate stops a model of %s", async (_, corpus) => {
  const host = await startHost(modelPath);
  for (const _ of range(5)) await host.passDay();
  writeFileSync(host.files.corpus, toLines(corpus));
  expect(await host.night()).toMatchObject({ replaced: false, text: expect.stringContaining("would have had more") });
  expect(modelJson(host.files.model).id).toBe(modelJson().id);
});

test("it says what it waits for", async () => {
  const [silent, quiet] = [await startHost(STARTER, { storeText: false }), await startHost(STARTER)];
  expect((await silent.night()).text).toContain("With storeText off");
  for (const day of range(5)) await quiet.passDay(postsOfDay(day, 80));
  expect((await quiet.night()).text).toMatch(/It waits for \d+ more spam posts and \d+ more real posts/);
});

test("a blocked post whose label was undone does not settle as spam", async () => {
  const host = await startHost(modelPath);
  const [undone, uncontested] = ["a.example", "b.example"].map((blog) => ({ ...SPAM, blog }));
  await host.passDay([undone, uncontested]);
  await host.undo((await host.admin("labels", { post: undone, label: "spam" })).action);
  expect((await settledPosts(host.server, host.now() + 3 * DAY)).map(({ post }) => post.blog)).toEqual(["b.example"]);
});

test("a verdict does not settle if it came of a label that is undone, or if later labels go against it", () => {
  const filter = new OfflineFilter(loadModel(modelJson()), ["psvm"]);
  const upheld = () => ["allow", "spam"].map((verdict) => isUpheld(filter, { post: HAM, verdict }));
  expect(upheld()).toEqual([true, false]);
  for (const at of range(3)) filter.learn({ row: { content: `${HAM.content} ${at}`, label: "spam" }, at });
  expect(upheld()).toEqual([false, true]);
});

test("a host whose English posts are all spam does not learn to block English", () => {
  const settled = (name, label) => readLines(`fixtures/${name}.jsonl`).filter((row) => row.label === label);
  const rows = shuffle([...settled("ja-comments", "ham"), ...settled("en-scams", "spam")], seededRandom(1)).map(
    (row, settledAt) => ({ ...row, settledAt }),
  );
  const blocked = (starter) => {
    const filter = new OfflineFilter(loadModel(withLiveLayer(modelJson(), rows, starter)), ["psvm"]);
    return settled("en-articles", "ham").filter((post) => filter.result(post).verdict !== "allow").length;
  };
  expect(blocked(readLines("fixtures/en-comments.jsonl"))).toBeLessThan(blocked([]));
});

test("a challenger that mends reported spam may overturn settled verdicts in proportion, and no further", () => {
  const served = (verdict, label) => ({
    verdict,
    history: label ? [{ label, source: "moderator", via: "queue" }] : [],
  });
  const posts = [served("allow", "spam"), ...range(99).map(() => served("allow"))];
  const blocking = (from, to) =>
    compareVerdicts(
      posts,
      range(100).map((i) => (i >= from && i < to ? "spam" : "allow")),
    )[0];
  expect([blocking(0, 6), blocking(1, 6)]).toMatchObject([
    { challenger: 5, limit: 6 },
    { challenger: 5, limit: 2 },
  ]);
});
