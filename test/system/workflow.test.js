// Runs the steps of the scaffolded workflow as they are written. A stand-in for wrangler keeps R2 in
// memory and deploys to local workerd.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { parse as parseToml } from "smol-toml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { MIGRATION_NAMES } from "../../edge/node/migrations.ts";
import { DAY } from "../../shared/base/time.ts";
import { loadModel } from "../../shared/model/load.ts";
import { wasTrainedOn } from "../../shared/model/trained-on.ts";
import { textKey } from "../../shared/post/same-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { cli, freePort } from "../support/cli.js";
import { KEYS } from "../support/client.js";
import { splicedPosts } from "../support/corpus.js";
import { folderWith, parseLines, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

const posts = splicedPosts(1500, 1);
const folder = folderWith();
const bucket = new Map();
const cloud = {
  calls: [],
  args: {},
  databases: [],
  migrations: [],
  worker: undefined,
  ignoresDeploys: false,
  isDown: false,
};
let server;
let port;
let environment;

async function playWrangler({ args, cwd }) {
  const command = args.slice(0, args[0] === "r2" ? 3 : args[0] === "d1" ? 2 : 1).join(" ");
  const option = (name) => resolve(cwd, args[args.indexOf(name) + 1]);
  cloud.calls.push(command);
  cloud.args[command] = args;
  if (cloud.isDown) throw new Error("Service unavailable");
  if (command === "rollback" && cloud.hasOneVersion)
    throw new Error(
      "Could not find stable Worker Version to rollback to. Please try again with an explicit Version ID.",
    );
  if (command === "deploy")
    cloud.config = parseToml(
      readFileSync(args.includes("--config") ? option("--config") : join(cwd, "wrangler.toml"), "utf8"),
    );
  if (command === "r2 object put") bucket.set(args[3], readFileSync(option("--file")));
  if (command === "r2 object get" && !bucket.has(args[3])) throw new Error("The specified key does not exist.");
  if (command === "r2 object get") writeFileSync(option("--file"), bucket.get(args[3]));
  if (command === "d1 create") cloud.databases.push({ name: args[2], uuid: "made" });
  if (command === "d1 execute" && args.includes("--json"))
    return JSON.stringify([{ results: cloud.migrations.map((name) => ({ name })) }]);
  if (command === "d1 execute") cloud.migrations = MIGRATION_NAMES;
  if (command === "deploy" && !cloud.ignoresDeploys) {
    cloud.secrets = JSON.parse(readFileSync(option("--secrets-file")));
    await cloud.worker?.stop();
    cloud.worker = await startWithDatabase(
      { model: JSON.parse(readFileSync(join(cwd, "model.json"))) },
      { port, keys: cloud.secrets, folder },
    );
  }
  return JSON.stringify(cloud.databases);
}

beforeAll(async () => {
  server = createServer(async (request, response) => {
    await playWrangler(await json(request)).then(
      (text) => response.end(text),
      (error) => response.writeHead(500).end(error.message),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  port = await freePort();
  environment = {
    SPLOGSIEVE_WRANGLER: resolve("test/support/stand-in-wrangler.js"),
    STAND_IN_URL: `http://127.0.0.1:${server.address().port}`,
  };
});
afterAll(() => Promise.all([cloud.worker?.stop(), once(server.close(), "close")]));

const SECRETS = { ...KEYS, CLOUDFLARE_API_TOKEN: "stand-in", CLOUDFLARE_ACCOUNT_ID: "stand-in" };

/** One night's run, in a fresh checkout. */
async function runWorkflow(variables = {}) {
  const cwd = folderWith({ "summary.md": "", "output.txt": "" });
  await cli(["init"], { cwd });
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("dist/cli.js"), join(cwd, "node_modules/.bin/splogsieve"));
  const job = parse(readFileSync(join(cwd, ".github/workflows/retrain.yml"), "utf8")).jobs.retrain;
  const values = { ...SECRETS, SPLOGSIEVE_URL: `http://127.0.0.1:${port}`, ...variables };
  const filled = (env = {}) =>
    Object.fromEntries(Object.entries(env).map(([name, value]) => [name, values[/\.(\w+) }}/.exec(value)[1]] ?? ""]));
  cloud.calls = [];
  let log = "";
  let failed = false;
  for (const step of job.steps.filter(({ run }) => run && run !== "npm ci")) {
    if (
      step.if &&
      !readFileSync(join(cwd, "output.txt"), "utf8").includes(
        /outputs\.(\w+) == '(\w+)'/.exec(step.if).slice(1).join("="),
      )
    )
      continue;
    const env = {
      ...process.env,
      ...environment,
      ...filled(job.env),
      ...filled(step.env),
      GITHUB_STEP_SUMMARY: "summary.md",
      GITHUB_OUTPUT: "output.txt",
    };
    failed = await new Promise((done) =>
      execFile("bash", ["-e", "-c", step.run], { cwd, env }, (error, stdout, stderr) => {
        log += stdout + stderr;
        done(Boolean(error));
      }),
    );
    if (failed) break;
  }
  const summary = readFileSync(join(cwd, "summary.md"), "utf8");
  expect(posts.filter(({ content }) => (log + summary).includes(content.slice(0, 15)))).toEqual([]);
  return { cwd, failed, log, summary };
}

const CORPUS = "splogsieve-training/corpus.jsonl.gz";
const deployed = () => JSON.parse(bucket.get("splogsieve-training/model.json"));
const serving = async () => (await (await cloud.worker.send("GET", "/health")).json()).models[0];
let lastRun;

/** Posts arrive `daysAgo`, and a moderator labels those that are held. */
async function receive(rows, daysAgo) {
  const { worker } = cloud;
  await worker.control({ skew: -daysAgo * DAY });
  for (const batch of range(rows.length / 100).map((i) => rows.slice(100 * i, 100 * i + 100))) {
    const { results } = await (await worker.post("/v1/score/batch", { posts: batch })).json();
    await worker.control({ skew: 1000 });
    for (const [i, { verdict, decision }] of results.entries())
      if (verdict === "review") await worker.feedback({ decision, label: batch[i].label });
  }
  await worker.control({ skew: daysAgo * DAY });
}

// Each night starts from what the one before left.
describe("night after night", { shuffle: false }, () => {
  test("with storage down, or no Worker, it stops and stores nothing", async () => {
    cloud.isDown = true;
    expect(await runWorkflow()).toMatchObject({ failed: true, log: expect.stringContaining("Service unavailable") });
    cloud.isDown = false;
    expect(await runWorkflow()).toMatchObject({ failed: true, log: expect.stringContaining(`127.0.0.1:${port}`) });
    expect(bucket.size).toBe(0);
  });

  test("the first deploy makes the database and migrates it", async () => {
    const cwd = folderWith();
    await cli(["init"], { cwd });
    cloud.calls = [];
    const { status, stderr } = await cli(["deploy"], {
      cwd,
      env: { ...environment, ...SECRETS, SPLOGSIEVE_LOCATION: "apac" },
    });
    expect(status, stderr).toBe(0);
    expect(cloud.calls).toEqual(["d1 list", "d1 create", "d1 list", "d1 execute", "d1 execute", "deploy"]);
    expect(cloud.secrets).toEqual({ ...KEYS, SPLOGSIEVE_WEBHOOK_SECRET: undefined });
    expect(cloud.args["d1 create"].slice(-2)).toEqual(["--location", "apac"]);
  });

  test("on the first night there are too few posts, and it says so", async () => {
    await receive(posts.slice(0, 300), 9);
    const { failed, log, summary } = await runWorkflow();
    expect([failed, cloud.calls.includes("deploy"), bucket.has(CORPUS)], log).toEqual([false, false, true]);
    expect(summary).toContain("It waits for");
  });

  test("on the second a model of the host's own is deployed, and the admin key changes on the way", async () => {
    await receive(posts.slice(300, 1200), 6);
    lastRun = await runWorkflow({ SPLOGSIEVE_ADMIN_KEY: `new-admin-key,${KEYS.SPLOGSIEVE_ADMIN_KEY}` });
    expect(lastRun.summary, lastRun.log).toContain(`Model ${await serving()} replaces`);
    const { trainedOn, file } = loadModel(deployed());
    expect(file.id).toBe(await serving());
    // A block that the filter no longer upholds does not settle.
    const leftOut = posts.slice(0, 1200).filter((row) => !wasTrainedOn(trainedOn, textKey(row)));
    expect(leftOut.filter(({ label }) => label === "ham")).toEqual([]);
    expect(leftOut.length).toBeLessThan(12);
    const statusWith = async (key) => (await cloud.worker.send("GET", "/v1/labels", undefined, key)).status;
    expect(await Promise.all(["new-admin-key", KEYS.SPLOGSIEVE_ADMIN_KEY, "new"].map(statusWith))).toEqual([
      200, 200, 401,
    ]);
  });

  test("on the third an import with flipped labels is stopped", async () => {
    await receive(posts.slice(1200, 1500), 3);
    const before = await serving();
    const flipped = splicedPosts(2000, 2).map((post) => ({ ...post, label: post.label === "spam" ? "ham" : "spam" }));
    bucket.set(CORPUS, gzipSync(toLines([...parseLines(gunzipSync(bucket.get(CORPUS)).toString()), ...flipped])));
    const { failed, summary } = await runWorkflow();
    expect([failed, cloud.calls.includes("deploy"), deployed().id, await serving()]).toEqual([
      false,
      false,
      before,
      before,
    ]);
    expect(summary).toMatch(/The model stays\. A new one would have had more[\s\S]*real posts blocked/);
  });

  test("deploy rolls back when /health is wrong, but not across a migration, and names a missing secret", async () => {
    const { cwd } = lastRun;
    await cli(["train", "sample-data"], { cwd });
    cloud.ignoresDeploys = true;
    const deploy = (secrets) =>
      cli(["deploy", "--check", cloud.worker.origin, "--wait", "0"], { cwd, env: { ...environment, ...secrets } });
    expect([(await deploy(SECRETS)).status, cloud.calls.at(-1)]).toEqual([1, "rollback"]);
    cloud.migrations = MIGRATION_NAMES.slice(0, -1);
    expect(await deploy(SECRETS)).toMatchObject({ status: 1, stderr: expect.stringContaining("is not rolled back") });
    expect(cloud.calls.at(-1)).toBe("deploy");
    cloud.hasOneVersion = true;
    expect(await deploy(SECRETS)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("nothing to roll back to"),
    });
    expect((await deploy({ ...SECRETS, SPLOGSIEVE_API_KEY: `a,${KEYS.SPLOGSIEVE_ADMIN_KEY}` })).stderr).toContain(
      "hold the same key",
    );
    expect(await deploy({ ...SECRETS, SPLOGSIEVE_ADMIN_KEY: "" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("SPLOGSIEVE_ADMIN_KEY is not set"),
    });
  });

  test("old versions are unreachable and logs are on without addresses, also where wrangler.toml is silent", async () => {
    const { cwd } = lastRun;
    const safe = {
      name: "splogsieve",
      preview_urls: false,
      observability: { enabled: true, logs: { invocation_logs: false } },
    };
    expect(cloud.config).toMatchObject(safe);
    writeFileSync(join(cwd, "wrangler.toml"), 'name = "splogsieve"\nmain = "worker.js"\n');
    await cli(["deploy"], { cwd, env: { ...environment, ...SECRETS } });
    expect(cloud.config).toEqual({ ...safe, main: "worker.js" });
  });

  test("a jurisdiction holds for the database and the bucket alike", async () => {
    const env = { ...environment, ...SECRETS, SPLOGSIEVE_JURISDICTION: "eu" };
    const cwd = folderWith();
    cloud.databases = [];
    for (const args of [["init"], ["deploy"], ["storage", "put", "model.json"], ["storage", "get", "model.json"]])
      await cli(args, { cwd, env });
    for (const command of ["d1 create", "r2 bucket create", "r2 object put", "r2 object get"])
      expect(cloud.args[command].join(" "), command).toContain("--jurisdiction eu");
  });

  test("the real wrangler, killed by a signal, is a failure", async () => {
    // It dies as it loads, before it can reach any network.
    const cwd = folderWith({
      "die.cjs": 'if (process.argv[1].endsWith("wrangler-dist/cli.js")) process.kill(process.pid, "SIGKILL");',
    });
    await cli(["init"], { cwd });
    expect(await cli(["deploy", "--dry-run"], { cwd, env: { NODE_OPTIONS: "--require ./die.cjs" } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("killed by SIGKILL"),
    });
  });

  test("a dry run names the webhook's secret among those that are missing", async () => {
    const cwd = folderWith({ "splogsieve.json": '{"webhookUrl": "https://host.example/hook"}', "quiet.cjs": "" });
    await cli(["init"], { cwd });
    const { stderr } = await cli(["deploy", "--dry-run"], { cwd, env: { SPLOGSIEVE_WRANGLER: "quiet.cjs" } });
    expect(stderr).toMatch(/Before a real deploy: .*SPLOGSIEVE_WEBHOOK_SECRET/);
  });

  test("init keeps the files that are there", async () => {
    const cwd = folderWith({ "worker.js": "mine", ".gitignore": "secret" });
    await cli(["init"], { cwd });
    expect(readFileSync(join(cwd, "worker.js"), "utf8")).toBe("mine");
    expect(readFileSync(join(cwd, ".gitignore"), "utf8")).toMatch(/^secret\nnode_modules\/\n/);
  });
});
