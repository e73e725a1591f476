import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range, seededRandom } from "../../trainer/base/random.ts";
import { mergeRows } from "../../trainer/corpus/merge.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { isTestRow } from "../../trainer/corpus/split.ts";
import { capWriters } from "../../trainer/prepare/writer-cap.ts";
import { cli } from "../support/cli.js";
import { ADMIN_KEY, API_KEY } from "../support/client.js";
import { folderWith } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

const labelsIn = async (path) => (await readRows([path])).map(({ content, label }) => `${content} ${label}`);

test("import merges, de-duplicates, lets the latest label win, and loses nothing on bad input", async () => {
  const cwd = folderWith({
    "a.csv": "label,text,author\nham,one,me@mail.example\nspam,two,\n",
    "b.csv": "label,text\nham,two\n,two\n,three\n",
    "bad.csv": "label,text\nhuh,four\n",
  });
  const corpus = join(cwd, "corpus.jsonl");
  await cli(["import", "a.csv", "a.csv"], { cwd });
  expect((await cli(["import", "b.csv"], { cwd })).stderr).toContain("1 new, 1 relabelled");
  expect(await labelsIn(corpus)).toEqual(["one ham", "two ham", "three undefined"]);
  const saved = readFileSync(corpus, "utf8");
  expect(saved).not.toContain("mail.example");
  await cli(["import", "b.csv"], { cwd });
  expect((await cli(["import", "a.csv", "bad.csv"], { cwd })).status).toBe(2);
  expect((await cli(["import", "a.csv", "--out", "b.csv"], { cwd })).status).toBe(2);
  expect(readFileSync(corpus, "utf8")).toBe(saved);
});

test("a Worker's old label does not undo a newer correction, and a withdrawal spares a file's label", () => {
  const pulled = { content: "x", label: "spam", source: "site", storedAt: "2026-01-01" };
  const labelOf = (...rows) => mergeRows(rows, "2026-02-01")[0].label;
  expect(labelOf(pulled, { content: "x", label: "ham" }, pulled)).toBe("ham");
  expect(labelOf(pulled, { content: "x", label: "ham" }, { ...pulled, storedAt: "2026-03-01" })).toBe("spam");
  expect(labelOf(pulled, { content: "x", withdrawn: true })).toBeUndefined();
  expect(labelOf({ content: "x", label: "ham" }, { content: "x", withdrawn: true })).toBe("ham");
});

test("a comment from wp-cli corrects the same comment from a WXR file, but another blog's is its own", () => {
  const comment = { author: "x", content: "Buy", label: "ham" };
  const rows = mergeRows([
    { ...comment, blog: "a" },
    { ...comment, blog: "b" },
    { ...comment, label: "spam" },
  ]);
  expect(rows.map(({ blog, label }) => `${blog} ${label}`)).toEqual(["a spam", "b ham"]);
});

test("pull takes labels, undos and erasures, and an old export cannot bring an erased blog back", async () => {
  const worker = await startWithDatabase();
  const cwd = folderWith();
  writeFileSync(join(cwd, "old.csv"), "label,blog,text\nham,gone.example,from the export\n");
  const run = (args, key = ADMIN_KEY) =>
    cli([...args, "--out", "corpus.jsonl.gz"], { cwd, env: { SPLOGSIEVE_ADMIN_KEY: key } });
  try {
    await run(["import", "old.csv"]);
    await worker.feedback({ post: { content: "kept" }, label: "spam" });
    const { action } = await worker.admin("POST", "labels", { post: { content: "slip" }, label: "spam" });
    await run(["pull", worker.origin]);
    expect(await labelsIn(join(cwd, "corpus.jsonl.gz"))).toEqual(["from the export ham", "kept spam", "slip spam"]);
    await worker.admin("DELETE", `labels/${action}`);
    await worker.admin("POST", "erasures", { blog: "https://gone.example" });
    expect((await run(["pull", worker.origin])).stderr).toContain("1 erased");
    await run(["import", "old.csv"]);
    expect(await labelsIn(join(cwd, "corpus.jsonl.gz"))).toEqual(["kept spam", "slip undefined"]);
    expect(await run(["pull", worker.origin], API_KEY)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("refused SPLOGSIEVE_ADMIN_KEY"),
    });
  } finally {
    await worker.stop();
  }
});

test("a post's side is pinned, follows its writer, and ignores its label and date", () => {
  const sides = (post) =>
    range(16)
      .map((i) => Number(isTestRow(post(i))))
      .join("");
  const pinned = sides((i) => ({ blog: `blog${i}.example`, content: "a" }));
  expect([pinned, sides((i) => ({ content: `日記 ${i}` }))]).toMatchInlineSnapshot(`
    [
      "1000011010000110",
      "1000000101000000",
    ]
  `);
  expect(sides((i) => ({ blog: `https://blog${i}.example/`, content: "b", label: "spam", date: "2030-01-01" }))).toBe(
    pinned,
  );
  expect(range(4000).filter((i) => isTestRow({ content: String(i) })).length / 4000).toBeCloseTo(0.25, 1);
});

test("one writer's flood is cut to a fifth of its class", () => {
  const rows = [
    ...range(5000).map(() => ({ label: "spam", blog: "flood" })),
    ...range(400).map((i) => ({ label: "spam", blog: `b${i}` })),
    ...range(300).map(() => ({ label: "ham", blog: "only" })),
  ];
  const kept = capWriters(rows, seededRandom(1));
  expect([kept.length, kept.filter(({ blog }) => blog === "flood").length]).toEqual([800, 100]);
});
