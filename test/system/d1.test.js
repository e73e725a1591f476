// The installed wrangler's own remote commands, with the project that `init` writes, against a stand-in for Cloudflare's API.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { LIST_APPLIED, MIGRATION_NAMES } from "../../edge/node/migrations.ts";
import { cli } from "../support/cli.js";
import { KEYS } from "../support/client.js";
import { startCloudflareApi } from "../support/cloudflare-api.js";
import { folderWith, modelPath, readLines } from "../support/data.js";
import { runScript } from "../support/migrate.js";
import { HAM, SPAM } from "../support/posts.js";
import { serveIn } from "../support/serve.js";

/** Only the upload of the Worker is left out. */
const WITHOUT_UPLOAD = `import { spawnSync } from "node:child_process";
  const [args, wrangler] = [process.argv.slice(2), ${JSON.stringify(resolve("node_modules/wrangler/bin/wrangler.js"))}];
  if (args[0] !== "deploy") process.exitCode = spawnSync(process.execPath, [wrangler, ...args], { stdio: "inherit" }).status;`;

let api;
let cwd;
beforeEach(async () => {
  api = await startCloudflareApi();
  cwd = folderWith({ "wrangler.mjs": WITHOUT_UPLOAD });
  await cli(["init"], { cwd });
});
afterEach(() => api.stop());

const attempt = (...args) =>
  cli(args, { cwd, env: { ...KEYS, ...api.env, SPLOGSIEVE_WRANGLER: join(cwd, "wrangler.mjs") } });
async function run(...args) {
  const { status, stderr } = await attempt(...args);
  expect(status, stderr).toBe(0);
  return stderr;
}
const seenOn = async (worker) => [
  await worker.exported(),
  ...(await Promise.all(["rules", "queue?view=all", "counts", "actions"].map((path) => worker.admin("GET", path)))),
];

test("deploy migrates the database of the first release, once", async () => {
  const { db, worker } = await api.create("splogsieve");
  const first = [`edge/migrations/${MIGRATION_NAMES[0]}`, "test/formats/database-1.sql"].map((path) =>
    readFileSync(path, "utf8"),
  );
  await runScript(
    db,
    `${first.join("")}${LIST_APPLIED[0]}; INSERT INTO d1_migrations (name) VALUES ('${MIGRATION_NAMES[0]}');`,
  );
  expect(await run("deploy")).toContain("Migrated the database");
  expect(await worker.exported()).toMatchObject(readLines("test/formats/export-1.jsonl"));
  expect(await run("deploy")).not.toContain("Migrated");
});

test("a backup restores whole, long posts too, on Cloudflare and on a server and back, without a writer erased since", async () => {
  await run("deploy");
  const [{ worker }] = api.databases;
  await worker.admin("POST", "rules", {
    action: "deny",
    kind: "phrase",
    value: "blue widgets",
    note: "It's;\ntwo lines",
  });
  const posts = [SPAM, { content: `${HAM.content} It's 梅;\n`.repeat(1500) }, { ...HAM, authorId: "gone" }];
  for (const post of posts) await worker.feedback({ decision: (await worker.score(post)).decision, label: "spam" });
  await run("backup");
  await worker.admin("POST", "erasures", { authorId: "gone" });
  await run("pull", worker.origin);
  const before = await seenOn(worker);

  await run("restore", "exports/database.sql");
  const restored = api.databases[1];
  expect(await seenOn(restored.worker)).toEqual(before);
  expect(readFileSync(join(cwd, "wrangler.toml"), "utf8")).toMatch(
    new RegExp(
      `# Old versions[^]*database_name = "${restored.name}"\ndatabase_id = "${restored.uuid}"\nmigrations_dir`,
    ),
  );
  expect(await run("deploy")).not.toMatch(/Migrated|Creating/);

  await run("restore", "exports/database.sql", "--local");
  const served = await serveIn(cwd, ["--model", modelPath]);
  expect(await seenOn(served).finally(served.stop)).toEqual(before);
  await run("backup", "--local");
  expect((await attempt("restore", "exports/database.sqlite")).stderr).toContain("Choose with --local or --remote");
  await run("restore", "exports/database.sqlite", "--remote");
  expect(await seenOn(api.databases[2].worker)).toEqual(before);

  const lines = readFileSync(join(cwd, "exports/database.sql"), "utf8").split("\n");
  writeFileSync(join(cwd, "cut.sql"), lines.slice(0, -5).join("\n"));
  expect([(await attempt("restore", "cut.sql", "--remote")).stderr, api.databases.length]).toEqual([
    expect.stringContaining("cut.sql: this is not a whole backup"),
    3,
  ]);
});
