import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cli, freePort, startCli } from "../support/cli.js";
import { CORE_FIXTURES } from "../support/core-fixtures.js";
import { fileWith, fixtures, folderWith, modelJson, modelPath, parseLines, toLines } from "../support/data.js";

test("train closes with quality, α, thresholds and size, and prints no data", async () => {
  const { status, stdout, stderr } = await cli([
    "train",
    ...CORE_FIXTURES,
    "--out",
    join(folderWith(), "new", "model.json"),
  ]);
  expect([status, stdout]).toEqual([0, ""]);
  for (const part of ["135 spam, 165 ham", "AUC", "α and C of surface", "spam above probability", "MB gzipped", "100%"])
    expect(stderr).toContain(part);
});

test("a failed or interrupted run leaves the old model whole", async () => {
  const out = fileWith("model.json", "old model");
  expect((await cli(["train", fileWith("bad.jsonl", "{"), "--out", out])).status).toBe(2);
  const running = startCli(["train", ...CORE_FIXTURES, "--out", out, "--sweeps", "100000"]);
  await running.said(/Sampling topics/);
  running.child.kill("SIGINT");
  await running.finished;
  expect([readFileSync(out, "utf8"), readdirSync(dirname(out))]).toEqual(["old model", ["model.json"]]);
});

test("score reads standard input and keeps the order", async () => {
  const { stdout } = await cli(["score", "-", "--model", modelPath, "--variant", "plr"], {
    input: toLines(fixtures.slice(0, 3)),
  });
  expect(parseLines(stdout).map(({ id, variant }) => [id, variant])).toEqual(
    fixtures.slice(0, 3).map(({ id }) => [id, "plr"]),
  );
});

test("inspect needs no model", async () => {
  const { stdout } = await cli(["inspect", "-"], {
    cwd: folderWith(),
    input: toLines([{ id: "x", content: "Hi [you](http://a.example)" }]),
  });
  expect(parseLines(stdout)).toMatchObject([
    { id: "x", tokens: ["hi", "you"], links: [{ host: "a.example" }], contents: { links: 1 } },
  ]);
});

test("control and direction characters reach the terminal as escapes", async () => {
  const id = "a\u001b[2J\u009b\u202eb";
  const { stdout } = await cli(["score", "-", "--model", modelPath], { input: toLines([{ id, content: "Hi" }]) });
  const { stderr } = await cli(["train", `${id}.jsonl`]);
  expect([parseLines(stdout)[0].id, /[\p{Cc}\u202e]/u.test((stdout + stderr).replaceAll("\n", ""))]).toEqual([
    id,
    false,
  ]);
  expect(stderr).toContain("a\\u001b[2J");
});

test("topics lists what it fitted", async () => {
  const { tokens, logLikelihoodPerToken, topics } = JSON.parse(
    (await cli(["topics", ...CORE_FIXTURES, "--topics", "4", "--json"])).stdout,
  );
  expect(topics.map(({ words }) => words.length)).toEqual([10, 10, 10, 10]);
  expect(topics.reduce((sum, topic) => sum + topic.tokens, 0)).toBe(tokens);
  expect(logLikelihoodPerToken).toBeLessThan(-4);
  // By count alone, the commonest words would lead every topic.
  expect(new Set(topics.flatMap(({ words }) => words)).size).toBeGreaterThanOrEqual(38);
});

test.each([
  ["a missing model", () => ["serve", "--model", "absent.json"], /absent\.json: no such file/],
  [
    "a cut-off model",
    () => ["serve", "--model", fileWith("m.json", readFileSync(modelPath).subarray(0, 999))],
    /m\.json: the model is damaged/,
  ],
  ["a newer model", () => ["score", "fixtures", "--model", fileWith("m.json", '{"format": 9}')], /format 9/],
  ["a missing corpus", () => ["train", "absent.jsonl"], /absent\.jsonl: no such file/],
  ["a bad option", () => ["train", ...CORE_FIXTURES, "--seed", "x"], /--seed.*whole number/],
])("%s exits with 2 and a message", async (_, args, message) => {
  const { status, stdout, stderr } = await cli(args());
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("every command's help has examples", async () => {
  const commands = [...(await cli(["--help"])).stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(["train", "score", "inspect", "topics", "serve"]));
  for (const name of commands)
    expect((await cli([name, "--help"])).stdout).toContain(`Examples:\n  splogsieve ${name}`);
});

test("serve runs from any folder, prints a request that works, and stops when told", async () => {
  const port = await freePort();
  const serving = startCli(["serve", "--model", modelPath, "--port", port], { cwd: folderWith() });
  try {
    const [, url, authorization, body] = await serving.said(/curl (\S+) -H "Authorization: (.+)" -d '(.+)'/);
    const response = await fetch(url, { method: "POST", headers: { authorization }, body });
    expect(await response.json()).toMatchObject({ model: modelJson().id, verdict: "spam" });
    expect((await cli(["serve", "--model", modelPath, "--port", port])).stderr).toContain(`port ${port} is in use`);
  } finally {
    serving.child.kill("SIGTERM");
  }
  expect((await serving.finished).status).toBe(0);
  await expect(fetch(`http://127.0.0.1:${port}/health`)).rejects.toThrow();
});
