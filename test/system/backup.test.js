// Wrangler's own export and import, on local databases.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runWrangler } from "../../trainer/cloudflare/wrangler.ts";
import { cli } from "../support/cli.js";
import { folderWith, modelJson } from "../support/data.js";
import { migrate } from "../support/migrate.js";
import { HAM, SPAM } from "../support/posts.js";
import { startWorker } from "../support/worker.js";

const ALWAYS_LOCAL = `import { spawnSync } from "node:child_process";
  const args = process.argv.slice(2).map((arg) => (arg === "--remote" ? "--local" : arg));
  const wrangler = ${JSON.stringify(resolve("node_modules/wrangler/bin/wrangler.js"))};
  process.exitCode = spawnSync(process.execPath, [wrangler, ...args], { stdio: "inherit" }).status;`;

async function project() {
  const cwd = folderWith({ "local.mjs": ALWAYS_LOCAL });
  await cli(["init"], { cwd });
  return cwd;
}

async function seenIn(cwd, act = () => {}) {
  const runtime = { d1Databases: ["DB"], d1Persist: join(cwd, ".wrangler/state/v3/d1") };
  const worker = await startWorker({ model: modelJson() }, runtime);
  try {
    await act(worker);
    const lists = ["rules", "queue?view=all", "counts", "actions"].map((path) => worker.admin("GET", path));
    return [await worker.exported(), ...(await Promise.all(lists))];
  } finally {
    await worker.stop();
  }
}

test("a backup restores whole, long posts too", async () => {
  const [first, second] = [await project(), await project()];
  const before = await seenIn(first, async (worker) => {
    await migrate(await worker.miniflare.getD1Database("DB"));
    await worker.admin("POST", "rules", { action: "deny", kind: "phrase", value: "blue widgets" });
    for (const content of [SPAM.content, `${HAM.content} It's 梅;\n`.repeat(1500)])
      await worker.feedback({ decision: (await worker.score({ content })).decision, label: "spam" });
  });
  const env = {
    SPLOGSIEVE_WRANGLER: join(first, "local.mjs"),
    CLOUDFLARE_API_TOKEN: "stand-in",
    CLOUDFLARE_ACCOUNT_ID: "stand-in",
  };
  expect(await cli(["backup"], { cwd: first, env })).toMatchObject({ status: 0 });
  writeFileSync(join(second, "backup.sql"), readFileSync(join(first, "exports/database.sql")));
  expect(await runWrangler(["d1", "execute", "DB", "--local", "--file", "backup.sql"], second)).toMatchObject({
    ok: true,
  });
  expect(await seenIn(second)).toEqual(before);
});
