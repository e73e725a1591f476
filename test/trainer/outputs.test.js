import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { cli } from "../support/cli.js";
import { folderWith, modelPath, parseLines, readLines, toLines } from "../support/data.js";

const posts = (name, count) => toLines(range(count).map((i) => ({ content: `${name} ${i}`, label: "ham" })));

test("imports that run at once all reach the corpus", async () => {
  const names = ["a", "b", "c"];
  const cwd = folderWith({
    "corpus.jsonl": posts("old", 5000),
    ...Object.fromEntries(names.map((name) => [`${name}.jsonl`, posts(name, 10)])),
  });
  const runs = await Promise.all(names.map((name) => cli(["import", `${name}.jsonl`], { cwd })));
  expect([...runs.map(({ status }) => status), readLines(join(cwd, "corpus.jsonl")).length]).toEqual([0, 0, 0, 5030]);
});

test("a run that is killed as it writes leaves the corpus whole and nothing for git to see, and the next cleans up", async () => {
  const cwd = folderWith({
    ".gitignore": "/*.jsonl\n/.gitignore\n/die.cjs\n",
    "corpus.jsonl": posts("old", 1),
    "a.jsonl": posts("a", 1),
  });
  writeFileSync(join(cwd, "die.cjs"), 'require("fs").rename = () => process.kill(process.pid, "SIGKILL");');
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("init", "-q");
  await cli(["import", "a.jsonl"], { cwd, env: { NODE_OPTIONS: "--require ./die.cjs" } });
  expect(readdirSync(join(cwd, ".corpus.jsonl.partial"))).toHaveLength(2);
  expect([git("status", "--porcelain"), readFileSync(join(cwd, "corpus.jsonl"), "utf8")]).toEqual([
    "",
    posts("old", 1),
  ]);

  utimesSync(join(cwd, "corpus.jsonl.lock"), 0, 0);
  expect((await cli(["import", "a.jsonl"], { cwd })).status).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual([".git", ".gitignore", "a.jsonl", "corpus.jsonl", "die.cjs"]);
});

test("a private corpus stays private", async () => {
  const cwd = folderWith({ "a.jsonl": posts("a", 1) });
  writeFileSync(join(cwd, "corpus.jsonl"), "", { mode: 0o600 });
  await cli(["import", "a.jsonl"], { cwd });
  expect(statSync(join(cwd, "corpus.jsonl")).mode & 0o777).toBe(0o600);
});

const FILES = {
  "a.jsonl": posts("a", 2),
  "b.jsonl": posts("b", 2),
  "page.html": "<p>A post</p>",
  "splogsieve.json": "{}",
  "valine.jsonl": '{"nick":"Lee","comment":"Hi"}\n',
  "corpus.jsonl": '{"erased":"00","at":"2026"}\n',
};

test.each([
  "evaluate --html a.jsonl b.jsonl",
  "evaluate --html page.html page.html",
  "replay --html a.jsonl b.jsonl",
  "experiment --html a.jsonl b.jsonl",
  "train --out a.jsonl b.jsonl",
  "train --out splogsieve.json b.jsonl",
  "import --out valine.jsonl b.jsonl",
  "split --train corpus.jsonl b.jsonl",
  "split b.jsonl --blog-labels a.jsonl --train a.jsonl",
  "compare x.json y.json --summary a.jsonl b.jsonl",
])("%s is refused, and changes no file", async (command) => {
  const cwd = folderWith(FILES);
  expect(await cli(command.split(" "), { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is not a|named twice/),
  });
  expect(Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]))).toEqual(
    FILES,
  );
});

test("score answers every row, whatever its other fields say", async () => {
  const others = [
    { status: "draft" },
    { class: "post-body" },
    { type: "attachment" },
    { post_password: "x" },
    { label: [["?"]] },
    { category: {} },
  ];
  const input = toLines(others.map((fields, id) => ({ id, content: "Hello", ...fields })));
  const { stdout } = await cli(["score", "-", "--model", modelPath], { input });
  expect(parseLines(stdout).map(({ id }) => id)).toEqual(range(others.length));
});
