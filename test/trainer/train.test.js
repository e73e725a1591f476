import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { logit } from "../../shared/base/logistic.ts";
import { loadModel } from "../../shared/model/load.ts";
import { writerOf } from "../../shared/post/writer.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { modelText } from "../../trainer/base/model-file.ts";
import { withPool } from "../../trainer/base/pool.ts";
import { silent } from "../../trainer/base/progress.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { fitPartition } from "../../trainer/fit/fit-partition.ts";
import { fitThresholds, thresholdRank } from "../../trainer/fit/thresholds.ts";
import { train } from "../../trainer/fit/train.ts";
import { areaUnderCurve } from "../../trainer/linear/roc.ts";
import { prepare } from "../../trainer/prepare/prepare.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { fixtures, modelJson, modelPath } from "../support/data.js";

const prepared = (rows) => withPool(1, (pool) => prepare(rows, PRESETS.default, pool, silent));

test("the same seed gives the same bytes on any number of threads, and another seed does not", async () => {
  const saved = readFileSync(modelPath, "utf8");
  expect(modelText(await train(fixtures, PRESETS.default, { threads: 1 })) === saved).toBe(true);
  expect(modelText(await train(fixtures, PRESETS.default, { threads: 3 })) === saved).toBe(true);
  expect((await train(fixtures, { ...PRESETS.default, seed: 2 })).topics.entries).not.toBe(modelJson().topics.entries);
});

test("out-of-fold quality does not leak: shuffled labels score no better than chance", async () => {
  const labels = shuffle(
    fixtures.map(({ label }) => label),
    seededRandom(1),
  );
  const twice = fixtures.flatMap((row, i) => range(2).map(() => ({ content: row.content, label: labels[i] })));
  expect((await train(twice, PRESETS.default)).variants.psvm.quality.auc).toBeLessThan(0.62);
  expect(modelJson().variants.psvm.quality.auc).toBeGreaterThan(0.9);
});

test("folds keep a writer's posts together, and near-duplicates, but not a site's comments", async () => {
  const original = fixtures.find(({ id, content }) => id.startsWith("en-spam") && content.length > 400);
  const copies = range(6).map((i) => ({
    ...original,
    blog: `https://copy${i}.example`,
    content: `${original.content} extra${i}`,
  }));
  const rows = [...fixtures, ...copies];
  const { targets, extracted } = await prepared(rows);
  const foldsOf = (holds) =>
    new Set(rows.flatMap((row, i) => (holds(row) ? targets.folds[extracted.firstExamples[i]] : [])));
  for (const writer of new Set(rows.map((row) => writerOf(row).key)))
    expect(foldsOf((row) => writerOf(row).key === writer).size).toBe(1);
  expect(foldsOf((row) => row === original || copies.includes(row)).size).toBe(1);
  const { blog } = fixtures.find(({ type }) => type === "comment");
  expect(foldsOf((row) => row.blog === blog).size).toBeGreaterThan(2);
});

test("a site whose ham is all by one writer still trains", async () => {
  const rows = fixtures.map((row) => (row.label === "ham" ? { ...row, type: "blog-post", blog: "mine.example" } : row));
  expect((await train(rows, PRESETS.default)).variants.psvm.quality.auc).toBeGreaterThan(0.9);
});

test("unlabelled rows teach the vocabulary and the topics", async () => {
  const unlabelled = range(30).map((i) => ({ content: `quokka wombat numbat bilby ${"quokka ".repeat(i)}` }));
  const file = await train([...fixtures, ...unlabelled], PRESETS.default);
  expect(file.provenance.unlabelled).toBe(30);
  expect(file.topics.words.some((words) => words[0] === "quokka")).toBe(true);
});

test("the paper's preset has its three partitions and its printed prior term", async () => {
  const file = await train(fixtures, PRESETS.paper);
  const { spam, ham } = file.provenance;
  expect(file.partitions.map(({ name, plr }) => [name, plr.alpha])).toEqual([
    ["words", 1],
    ["topics", 1],
    ["contents", 1],
  ]);
  expect(file.variants.psvm.constant).toBeCloseTo(-2 * Math.log(spam / ham), 9);
  expect(file.topics.words).toHaveLength(200);
  const model = loadModel(file);
  expect(areaUnderCurve(fixtures.map((row) => ({ spam: row.label === "spam", ...score(model, row) })))).toBeGreaterThan(
    0.95,
  );
});

test("a partition too large for memory learns from a sample, and still scores every example", async () => {
  const { extracted, space, targets } = await prepared(fixtures);
  const auc = (capacity) => {
    const job = {
      name: "chars",
      space,
      symbols: extracted.symbols.chars,
      targets,
      settings: PRESETS.default,
      capacity,
    };
    const [{ margins }] = fitPartition(job, () => {}).psvm;
    expect(margins).not.toContain(0);
    return areaUnderCurve(Array.from(margins, (logOdds, i) => ({ logOdds, spam: targets.labels[i] > 0 })));
  };
  const [whole, thinned] = [auc(undefined), auc(200_000)];
  expect(thinned).not.toBe(whole);
  expect(thinned).toBeGreaterThan(whole - 0.06);
});

test.each([
  ["one class", fixtures.filter(({ label }) => label === "ham"), /found 0 spam and 165 ham. Add 10 more spam/],
  ["too few", [...fixtures.slice(0, 7), ...fixtures.slice(-4)], /Add 6 more spam and 3 more ham/],
  [
    "one spam repeated",
    [...fixtures.slice(0, 20), ...Array(20).fill(fixtures.at(-1))],
    /only 1 independent group; cross-validation needs 3/,
  ],
])("%s is refused with the count needed", (_, rows, message) =>
  expect(train(rows, PRESETS.default)).rejects.toThrow(message),
);

test("the Neyman–Pearson rank matches Tong, Feng and Li", () => {
  expect([
    thresholdRank(58, 0.05),
    thresholdRank(59, 0.05),
    thresholdRank(298, 0.01),
    thresholdRank(299, 0.01),
  ]).toEqual([undefined, 59, undefined, 299]);
  expect(thresholdRank(1000, 0.01)).toBe(996);
  expect(thresholdRank(200_000, 0.01)).toBeGreaterThan(198_050);
});

test("the spam threshold is never below probability 0.9, and reports the bound that its ham supports", () => {
  expect(fitThresholds(range(1000), 0.01)).toMatchObject({ thresholds: { spamAbove: 995 }, falsePositiveBound: 0.01 });
  expect(fitThresholds(range(59), 0.01)).toMatchObject({
    thresholds: { spamAbove: 58 },
    falsePositiveBound: expect.closeTo(0.0495, 4),
  });
  expect(fitThresholds([-5, -4], 0.01).thresholds).toEqual({ allowBelow: logit(0.1), spamAbove: logit(0.9) });
});
