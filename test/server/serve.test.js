// `splogsieve serve` as a service: one Node process and one file.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { cli, freePort, startCli } from "../support/cli.js";
import { ADMIN_KEY, KEYS } from "../support/client.js";
import { folderWith, modelJson, modelPath } from "../support/data.js";
import { startHost } from "../support/host.js";
import { HAM, SPAM } from "../support/posts.js";
import { PLACES, releasedState } from "../support/released.js";
import { serveIn } from "../support/serve.js";

let served;
afterEach(() => served?.stop("SIGKILL"));

async function serve(cwd, args = [], options = {}) {
  served = await serveIn(cwd, ["--model", modelPath, ...args], options);
}
const databaseIn = (cwd) => join(cwd, ".splogsieve", PLACES.node);
const integrityIn = (cwd) => new SqliteDriver(databaseIn(cwd)).all("PRAGMA integrity_check")[0].integrity_check;
const onLinux = test.runIf(process.platform === "linux");

/** Scores and labels over eight connections until `isDone`, or until each has failed. */
async function traffic(isDone, text = HAM.content) {
  const seen = { decisions: [], labelled: [], failures: [] };
  let sent = 0;
  const connection = async () => {
    while (!isDone(seen) && sent < 50_000) {
      const post = { content: `${sent++} ${text}` };
      const { decision } = await served.score(post);
      seen.decisions.push(decision);
      await served.feedback({ decision, post, label: "ham" });
      seen.labelled.push(post.content);
    }
  };
  await Promise.all(range(8).map(() => connection().catch((error) => seen.failures.push(error.message))));
  return seen;
}

async function expectAllKept(cwd, { labelled }) {
  const kept = new Set((await served.exported()).map(({ content }) => content));
  expect([labelled.filter((content) => !kept.has(content)), integrityIn(cwd)]).toEqual([[], "ok"]);
}

test("every acknowledged label outlives a kill among them", async () => {
  const cwd = folderWith();
  await serve(cwd);
  const seen = await traffic(({ labelled }) => labelled.length === 300 && !served.stop("SIGKILL"));
  await served.finished;
  await serve(cwd);
  expect(seen.labelled.length).toBeGreaterThanOrEqual(300);
  await expectAllKept(cwd, seen);
});

test("on SIGTERM it logs every post that it answered, sends the webhook that it began, and exits with 0", async () => {
  const host = await startHost();
  const cwd = folderWith({ "splogsieve.json": JSON.stringify({ webhookUrl: host.url }) });
  await serve(cwd);
  let stopping;
  host.answer = () => new Promise((done) => setTimeout(done, stopping ? 0 : 300, 200));
  const seen = await traffic(({ labelled }) => {
    if (labelled.length >= 20) stopping ??= served.stop();
    return false;
  });
  const { status, stderr } = await stopping;
  host.stop();
  const driver = new SqliteDriver(databaseIn(cwd));
  const logged = driver.all("SELECT id FROM decisions").map(({ id }) => id);
  expect([status, /fail|error/i.exec(stderr), seen.decisions.filter((id) => !logged.includes(id))]).toEqual([
    0,
    null,
    [],
  ]);
  expect(host.taken.length + driver.all("SELECT 1 FROM outbox").length).toBe(seen.labelled.length);
  expect(driver.all("SELECT 1 FROM outbox WHERE due > 0")).toEqual([]);
});

onLinux("on a full disk it still scores, refuses labels with 503, loses none that it took, and recovers", async () => {
  const cwd = folderWith();
  await serve(cwd);
  // No file of the process can grow past this, which is how a full disk looks to SQLite, and needs no right to mount one.
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${served.child.pid}`, `--fsize=${bytes}:`]);
  limitFiles(5_000_000);
  const seen = await traffic(() => false, HAM.content.repeat(100));
  expect([seen.labelled.length > 20, seen.failures]).toEqual([
    true,
    Array(8).fill(expect.stringMatching(/^503.*full/)),
  ]);
  expect((await served.score(SPAM)).verdict).toBe("spam");
  await expectAllKept(cwd, seen);

  limitFiles("unlimited");
  await served.feedback({ post: SPAM, label: "spam" });
  await served.stop("SIGKILL");
  await serve(cwd);
  await expectAllKept(cwd, { labelled: [...seen.labelled, SPAM.content] });
});

onLinux("it takes up each replaced model under traffic, drops no request, and lets the old ones go", async () => {
  const cwd = folderWith({
    // On a signal it reports the memory that is still in use.
    "probe.cjs": `process.on("SIGUSR2", async () => { gc(); await new Promise(setImmediate); gc();
      const { heapUsed, external } = process.memoryUsage(); console.error("in use " + process.hrtime.bigint() + " " + (heapUsed + external)); });`,
  });
  const path = join(cwd, "model.json");
  copyFileSync(modelPath, path);
  served = await serveIn(cwd, [], { env: { NODE_OPTIONS: "--expose-gc --require ./probe.cjs" } });
  const serving = async () => (await (await served.send("GET", "/health")).json()).models[0];
  const inUse = async (time) => {
    served.child.kill("SIGUSR2");
    return Number((await served.said(new RegExp(`(?:in use \\d+ (\\d+)[^]*?){${time}}`)))[1]);
  };
  await served.feedback({ post: SPAM, label: "ham" });
  let [isDone, before] = [];
  const running = traffic(() => isDone);
  for (const i of range(8)) {
    const source = i % 2 ? modelPath : "dist/starter.json";
    copyFileSync(source, i < 2 ? path : `${path}.new`);
    if (i >= 2) renameSync(`${path}.new`, path);
    await expect.poll(serving, { timeout: 60_000 }).toBe(modelJson(source).id);
    if (i === 1) before = await inUse(1);
  }
  writeFileSync(path, readFileSync(modelPath).subarray(0, 999));
  await served.said(/Still serving model \w+\. .*damaged/);
  isDone = true;
  expect([(await running).failures, await serving(), (await served.score(SPAM)).verdict]).toEqual([
    [],
    modelJson().id,
    "allow",
  ]);
  // Each model that stayed would hold over 10 MB.
  expect((await inUse(2)) - before).toBeLessThan(10e6);
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${served.child.pid}/status`, "utf8"))[1];
  expect(1024 * peak).toBeLessThan(250e6);
});

test("erased text is in no file, also where rows have moved between pages, and the database is sound", async () => {
  const cwd = folderWith();
  await serve(cwd);
  const random = seededRandom(1);
  for (const round of range(30)) {
    const posts = range(100).map((i) => {
      const authorId = `u${Math.floor(7 * random())}`;
      return { authorId, content: `${round} ${i} ${`by-${authorId}-only `.repeat(1 + 200 * random() ** 3)}` };
    });
    const { results } = await (await served.post("/v1/score/batch", { posts })).json();
    for (const { decision } of results.slice(0, 10)) await served.feedback({ decision, label: "ham" });
  }
  const folder = join(cwd, ".splogsieve");
  const isStored = (text) => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(text));
  for (const authorId of ["u0", "u2", "u1", "u5"]) {
    expect(isStored(`by-${authorId}-only`)).toBe(true);
    await served.admin("POST", "erasures", { authorId });
    expect(isStored(`by-${authorId}-only`), authorId).toBe(false);
  }
  expect(integrityIn(cwd)).toBe("ok");
});

test("the database that it takes over is moved, private, and rid of what was erased before", async () => {
  const { cwd, path } = releasedState(2, "workerd");
  expect(readFileSync(`${path}-wal`).includes("Please forget me")).toBe(true);
  await serve(cwd);
  await served.stop();
  const text = readFileSync(databaseIn(cwd));
  expect([existsSync(path), text.includes("Please forget me"), text.includes("Skyvane")]).toEqual([false, false, true]);
  expect(statSync(databaseIn(cwd)).mode & 0o077).toBe(0);
});

onLinux("--host chooses the address, and a service's log shows no key", async () => {
  const port = await freePort();
  const env = { ...KEYS, SPLOGSIEVE_AKISMET_KEY: "" };
  const running = startCli(["serve", "--model", modelPath, "--host", "127.0.0.2", "--port", port], {
    cwd: folderWith(),
    env,
  });
  const [greeting] = await running.said(/^.*Ctrl-C/s);
  const reaches = (host) =>
    fetch(`http://${host}:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  const reached = await Promise.all(["127.0.0.2", "127.0.0.1"].map(reaches));
  running.child.kill();
  expect([reached, /KEY=|#key/.exec(greeting)]).toEqual([[true, false], null]);
});

test("behind a proxy that ends TLS, the export's next page is at an https address", async () => {
  await serve(folderWith());
  for (const post of [HAM, SPAM]) await served.feedback({ post, label: "ham" });
  const headers = { Authorization: `Bearer ${ADMIN_KEY}`, "X-Forwarded-Proto": "https" };
  expect((await fetch(`${served.origin}/v1/labels?limit=1`, { headers })).headers.get("Link")).toMatch(/^<https:/);
});

test.each([
  [
    { ".splogsieve/splogsieve.sqlite": "no database at all ".repeat(99) },
    {},
    /splogsieve.sqlite: the database is damaged.*restore/,
  ],
  [{}, { ...KEYS, SPLOGSIEVE_API_KEY: ADMIN_KEY }, /hold the same key/],
])("it does not start when it should not (%#)", async (files, env, message) => {
  const { status, stderr } = await cli(["serve", "--model", modelPath, "--port", await freePort()], {
    cwd: folderWith(files),
    env,
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
