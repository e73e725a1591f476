import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { gate, upperDifference } from "../../trainer/evaluate/gate.ts";
import { rankingQuality } from "../../trainer/evaluate/ranking-quality.ts";
import { tablesAsMarkdown } from "../../trainer/report/table.ts";
import { cli } from "../support/cli.js";
import { fixtures, folderWith, modelJson, modelPath, parseLines, toLines } from "../support/data.js";
import { HAM, SPAM } from "../support/posts.js";

const [seen, unseen] = [0, 1].map((side) => fixtures.filter((_, i) => i % 2 === side));
const hostile = { id: "<script>", label: "ham", content: `<script>alert(1)</script> ${SPAM.content}` };
let cwd;
beforeAll(async () => {
  cwd = folderWith({
    "seen.jsonl": toLines(seen),
    "all.jsonl": toLines([...fixtures, hostile, { content: "no label" }]),
    "unseen.jsonl": toLines([...unseen, hostile]),
  });
  await cli(["train", "seen.jsonl"], { cwd });
});

test("results name the kind of spam, and allowed posts have none", () => {
  const model = loadModel(modelJson());
  const kinds = [
    SPAM.content,
    "即日融資、審査なしで最大300万円まで。ブラックでも借入OK、今すぐお申込みください",
    HAM.content,
  ].map((content) => score(model, { content }).category);
  expect(kinds).toEqual(["gambling", "loans", undefined]);
});

test("evaluate leaves out trained rows, agrees with score, and writes a report that keeps posts as text", async () => {
  const { leftOut, variants } = JSON.parse(
    (await cli(["evaluate", "all.jsonl", "--json", "--html", "report.html"], { cwd })).stdout,
  );
  expect(leftOut).toEqual({ trainedOn: 150, unlabelled: 1 });
  const results = parseLines((await cli(["score", "unseen.jsonl", "--variant", "plr"], { cwd })).stdout);
  const right = [...unseen, hostile].filter(
    ({ label }, i) => (label === "spam") === results[i].probability > 0.5,
  ).length;
  expect(variants.plr.all.estimates.accuracy.value).toBeCloseTo(right / 151, 9);
  const ham = results.filter((_, i) => [...unseen, hostile][i].label === "ham");
  expect(variants.plr.all.estimates.akismetFalsePositives.value).toBe(ham.filter(countsAsSpam).length / ham.length);
  expect(Object.keys(variants.psvm.byScript)).toEqual(expect.arrayContaining(["Japanese", "Latin"]));
  expect(variants.psvm.byCategory.loans.posts.ham).toBe(variants.psvm.all.posts.ham);

  const report = readFileSync(join(cwd, "report.html"), "utf8");
  expect(report.match(/<svg/g)).toHaveLength(5);
  expect(report).toContain("&lt;script&gt;alert(1)");
  expect(report).not.toMatch(/<script|<link|<img|NaN/);
  expect(await cli(["evaluate", "seen.jsonl"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Left out 150 posts that were trained on"),
  });
});

test("AUC and recall at 1% false positives match a worked case", () => {
  const posts = [
    ...[5, 3, 1].map((logOdds) => ({ spam: true, logOdds })),
    ...[3, 0].map((logOdds) => ({ spam: false, logOdds })),
  ];
  const { auc, recallAt1PercentFpr } = rankingQuality(posts);
  expect([auc.value, recallAt1PercentFpr.value]).toEqual([expect.closeTo(4.5 / 6, 9), 1 / 3]);
  expect(auc.low).toBeLessThan(0.75);
});

test("the paired bound is z²/(n + z²) with no changes, and covers the truth about 95% of the time", () => {
  expect(upperDifference(0, 0, 100)).toBeCloseTo(0.026343, 5);
  const random = seededRandom(1);
  const covered = range(1000).filter(() => {
    const draws = range(300).map(random);
    return upperDifference(draws.filter((x) => x < 0.05).length, draws.filter((x) => x > 0.98).length, 300) >= 0.03;
  });
  expect(covered.length).toBeGreaterThan(930);
  expect(covered.length).toBeLessThan(975);
});

const call = (verdict) => ({ verdict, logOdds: { allow: -5, review: 0, spam: 5 }[verdict] });
const trials = (count, spam, champion, challenger) =>
  range(count).map(() => ({ spam, champion: call(champion), challenger: call(challenger) }));
const steady = [...trials(1000, false, "allow", "allow"), ...trials(300, true, "spam", "spam")];

test.each([
  ["an equal model", steady, []],
  ["more ham blocked", [...steady, ...trials(8, false, "allow", "spam")], ["ham blocked"]],
  ["more spam missed", [...steady, ...trials(20, true, "spam", "review")], ["spam missed: not blocked"]],
  ["more ham held", [...steady, ...trials(80, false, "allow", "review")], ["ham held or blocked"]],
  ["a budget that both break", [...steady, ...trials(15, false, "spam", "spam")], ["ham blocked, against the budget"]],
])("the gate on %s", (_, given, failing) => {
  expect(
    gate(given, { hamMargin: 0.01, spamMargin: 0.05, budget: 0.01 }, true)
      .filter(({ passed }) => !passed)
      .map(({ name }) => name),
  ).toEqual(failing);
});

test("too few test rows is a no, with the number needed", async () => {
  const { status, stdout } = await cli(["compare", "model.json", "model.json", "all.jsonl", "--budget", "0.5"], {
    cwd,
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining("too few rows: needs 268 ham")]);
  expect(stdout).toMatch(/\nThe challenger does not pass.\n$/);
  expect((await cli(["compare", "absent.json", modelPath, "all.jsonl"], { cwd })).status).toBe(2);
});

test("compare tests the variants that are served", async () => {
  const arms = [
    { name: "a", variant: "plr", weight: 1 },
    { name: "b", variant: "psvm", weight: 0 },
  ];
  const folder = folderWith({ "splogsieve.json": JSON.stringify({ arms }) });
  const { stdout } = await cli(
    ["compare", "none.json", join(cwd, "model.json"), join(cwd, "all.jsonl"), "--first-run", "--json"],
    { cwd: folder },
  );
  expect(JSON.parse(stdout).variants.map(({ variant }) => variant)).toEqual(["plr"]);
});

test("an id stays text in a Markdown summary", () => {
  expect(tablesAsMarkdown([{ title: "t", head: ["id"], rows: [["a|b\n<i>[x](http://y)"]] }])).toContain(
    "| a&#124;b &#60;i&#62;&#91;x&#93;(http&#58;//y) |",
  );
});

test("experiment gives both papers' tables, and says what it skipped", async () => {
  const tablesOf = async (args) => JSON.parse((await cli(["experiment", "--json", ...args], { cwd })).stdout).tables;
  const tables = await tablesOf(["all.jsonl", "--html", "papers.html"]);
  expect(tables.map(({ rows }) => rows.length)).toEqual([3, 2, 2, 3, 2, 2, 4]);
  expect(tables[0].rows.map((row, i) => row[i + 1])).toEqual(["1.000", "1.000", "1.000"]);
  // Well above chance, and short of the 1.0 that testing on training rows would give.
  for (const accuracy of tables[1].rows[1].slice(1).map(Number))
    expect([accuracy > 0.65, accuracy < 0.99]).toEqual([true, true]);
  expect(readFileSync(join(cwd, "papers.html"), "utf8")).toContain("Table 4");

  const bare = folderWith({ "bare.jsonl": toLines(fixtures.map(({ label, content }) => ({ label, content }))) });
  expect((await tablesOf([bare])).slice(-2).map(({ note }) => note)).toEqual([
    expect.stringMatching(/Skipped.*categories/),
    expect.stringMatching(/Skipped.*dates/),
  ]);
});
