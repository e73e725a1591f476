import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { logit } from "../../shared/base/logistic.ts";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { inTimeOrder } from "../../trainer/replay/replay.ts";
import { cli } from "../support/cli.js";
import { ADMIN_KEY } from "../support/client.js";
import { CORE_FIXTURES } from "../support/core-fixtures.js";
import { splicedPosts } from "../support/corpus.js";
import { folderWith, modelJson, modelPath, readLines, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

const run = async (args, cwd) => {
  const { status, stdout, stderr } = await cli(args, { cwd });
  expect(status, stderr).toBe(0);
  return stdout;
};

test("init writes the starter, and keeps a model that is there", async () => {
  const [fresh, own] = [folderWith(), folderWith({ "model.json": "mine" })];
  for (const folder of [fresh, own]) await run(["init", folder]);
  expect(readFileSync(join(fresh, "model.json"), "utf8")).toBe(readFileSync("dist/starter.json", "utf8"));
  expect(readFileSync(join(own, "model.json"), "utf8")).toBe("mine");
  const { starter, provenance } = modelJson("dist/starter.json");
  expect([starter, provenance.spam + provenance.ham > 1500]).toEqual([true, true]);
});

test("a host's ham alone is refused with the remedy, and with --starter allows less than the starter's threshold would", async () => {
  const own = splicedPosts(400, 1).filter(({ label }) => label === "ham");
  const cwd = folderWith({ "own.jsonl": toLines(own) });
  expect(await cli(["train", "own.jsonl"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--starter"),
  });
  await run(["train", "own.jsonl", "--starter"], cwd);
  const model = loadModel(modelJson(join(cwd, "model.json")));
  expect(model.file.variants.psvm.thresholds.allowBelow).toBeLessThan(logit(0.1));
  const verdicts = (label) =>
    splicedPosts(200, 2)
      .filter((row) => row.label === label)
      .map((row) => score(model, row).verdict);
  expect(new Set(verdicts("spam"))).toEqual(new Set(["review"]));
  expect(verdicts("ham").filter((verdict) => verdict !== "allow").length).toBeLessThan(15);
});

test("dates are put in order whatever their zone, and a post with none keeps its place", () => {
  const dates = ["2026-01-02 9:00:00", undefined, "2026/1/1", "2026-01-02T09:00:00+09:00", "01/02/2026"];
  const { rows, undated } = inTimeOrder(dates.map((date, id) => ({ id, date })));
  expect([rows.map(({ id }) => id), undated]).toEqual([[2, 3, 4, 0, 1], 2]);
});

test("replay counts what a server does with the same posts and moderator", async () => {
  const random = seededRandom(1);
  const posts = ["en-scams", "ja-comments"].flatMap((name) => readLines(`fixtures/${name}.jsonl`));
  // Each comes four times, changed a little and from another account.
  const rows = shuffle(
    shuffle(posts, random)
      .slice(0, 50)
      .flatMap(({ label, content }) => [..."abcd"].map((copy) => ({ label, content: `${content} ${copy}` }))),
    random,
  ).map((row, i) => ({ ...row, authorId: `account${i}`, date: new Date(1e12 - 1e6 * i).toISOString() }));
  const cwd = folderWith({ "posts.jsonl": toLines(rows), "off.json": '{ "liveLearning": false }' });
  const replayed = async (...more) =>
    JSON.parse(
      await run(
        ["replay", "posts.jsonl", "--json", "--model", modelPath, "--moderator", "perfect", "--retrain", "0", ...more],
        cwd,
      ),
    );
  const report = await replayed("--html", "replay.html");

  const worker = await startWithDatabase();
  await worker.prune();
  await worker.tick();
  const counts = { held: 0, published: 0, blocked: 0 };
  const ordered = rows.toSorted((a, b) => a.date.localeCompare(b.date));
  for (let start = 0; start < ordered.length; start += 20) {
    const posts = ordered.slice(start, start + 20);
    const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
    for (const [i, { verdict }] of results.entries()) {
      const { label } = posts[i];
      if (verdict === (label === "spam" ? "spam" : "allow")) continue;
      counts[{ review: "held", allow: "published", spam: "blocked" }[verdict]]++;
      await worker.feedback({ post: posts[i], label }, ADMIN_KEY);
    }
  }
  await worker.stop();
  expect(report).toMatchObject({ posts: 200, ...counts });
  expect(report.mistakes).toHaveLength(counts.published + counts.blocked);
  expect(report.periods.reduce((sum, { held }) => sum + held, 0)).toBe(counts.held);
  expect((await replayed("--config", "off.json")).labels).toBeGreaterThan(report.labels);
  expect(readFileSync(join(cwd, "replay.html"), "utf8").match(/<svg/g)).toHaveLength(2);
});

test("replay leaves out what its model trained on, and can train on the oldest posts itself", async () => {
  expect(await cli(["replay", ...CORE_FIXTURES, "--model", modelPath])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--train-on"),
  });
  expect(JSON.parse(await run(["replay", ...CORE_FIXTURES, "--train-on", "0.4", "--json"]))).toMatchObject({
    posts: 180,
    trainedOn: 120,
  });
});
