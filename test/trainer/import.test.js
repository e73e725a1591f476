import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { mergeRows } from "../../trainer/corpus/merge.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { testSides } from "../../trainer/corpus/split.ts";
import { capWriters } from "../../trainer/prepare/writer-cap.ts";
import { cli } from "../support/cli.js";
import { ADMIN_KEY, API_KEY } from "../support/client.js";
import { folderWith } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

const labelsIn = async (path) => (await readRows([path])).map(({ content, label }) => `${content} ${label}`);

test("importing a blog's label again does not undo a later correction, though changing it does", async () => {
  const cwd = folderWith({
    "posts.jsonl": '{"blog":"a.example","title":"T","content":"one"}\n',
    "corrected.jsonl": '{"blog":"a.example","title":"T","content":"one","label":"spam"}\n',
    "ham.csv": "blog,label\na.example,ham\n",
    "spam.csv": "blog,label\na.example,spam\n",
  });
  const after = async (command) => {
    await cli(["import", ...command.split(" ")], { cwd });
    return (await labelsIn(join(cwd, "corpus.jsonl"))).join();
  };
  expect(await after("posts.jsonl --blog-labels ham.csv")).toBe("one ham");
  expect(await after("corrected.jsonl")).toBe("one spam");
  expect(await after("posts.jsonl --blog-labels ham.csv")).toBe("one spam");
  await after("posts.jsonl --blog-labels spam.csv");
  expect(await after("posts.jsonl --blog-labels ham.csv")).toBe("one ham");
});

test("a gzipped file that holds no posts is left out of a folder", async () => {
  const folder = folderWith({ "ham/a.txt": "A post" });
  writeFileSync(join(folder, "ham/dump.sql.gz"), gzipSync("INSERT INTO users VALUES (1);"));
  expect(await labelsIn(folder)).toEqual(["A post ham"]);
});

test("a command that needs no labels does not stop at a deleted row's odd one", async () => {
  const path = join(folderWith({ "a.csv": "text,class,status\none,food,trash\ntwo,food,publish\n" }), "a.csv");
  expect(await readRows([path], { ignoresLabels: true })).toMatchObject([{ content: "two" }]);
});

test("a number is a date only if it can be Unix time", async () => {
  const rows = [1767225600, 1767225600000, 20260131].map((date) => ({ content: "a", date }));
  const path = join(folderWith({ "a.json": JSON.stringify(rows) }), "a.json");
  const dates = (await readRows([path])).map(({ date }) => date);
  expect(dates).toEqual(["2026-01-01T00:00:00.000Z", "2026-01-01T00:00:00.000Z", "20260131"]);
});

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
  const sides = (post) => testSides(range(16).map(post)).map(Number).join("");
  const pinned = sides((i) => ({ blog: `blog${i}.example`, content: `a${i}` }));
  expect([pinned, sides((i) => ({ content: `日記 ${i}` }))]).toMatchInlineSnapshot(`
    [
      "1000011010000110",
      "1000000101000000",
    ]
  `);
  expect(
    sides((i) => ({ blog: `https://blog${i}.example/`, content: `b${i}`, label: "spam", date: "2030-01-01" })),
  ).toBe(pinned);
  expect(testSides(range(4000).map((i) => ({ content: String(i) }))).filter(Boolean).length / 4000).toBeCloseTo(
    0.25,
    1,
  );
});

test("a wave of near-duplicates by many writers stays on one side, and later posts move no earlier one", () => {
  const random = seededRandom(1);
  const word = () =>
    Math.floor(random() * 36 ** 5)
      .toString(36)
      .replace(/\d/g, "q");
  const templates = range(40).map(() => range(30).map(word));
  const rows = range(800).map((i) => ({
    blog: `b${i}.example`,
    content: templates[i % 40]
      .with(i % 30, word())
      .with((7 * i) % 30, word())
      .join(" "),
  }));
  const sides = testSides(rows);
  expect(sides.filter((side, i) => side !== sides[i % 40])).toEqual([]);
  expect(new Set(sides).size).toBe(2);
  expect(testSides(rows.slice(0, 100))).toEqual(sides.slice(0, 100));
  // A writer who came in with a wave stays with it.
  const own = rows.map(({ blog }) => ({ blog, content: range(12).map(word).join(" ") }));
  expect(testSides([...rows, ...own]).slice(800)).toEqual(sides);
});

test("a comment has the same side whichever of a WXR file and wp-cli's list came first", () => {
  const comments = range(40).map((i) => ({ author: `Reader ${i}`, content: `No. ${i}` }));
  const onBlog = comments.map((comment) => ({ ...comment, blog: "a.example" }));
  expect(testSides(mergeRows([...comments, ...onBlog]))).toEqual(testSides(mergeRows([...onBlog, ...comments])));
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
