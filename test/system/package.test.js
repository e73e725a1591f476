// The package as a host installs it, in an empty folder, on whichever Node is first on the PATH.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/data.js";
import { SPAM } from "../support/posts.js";
import { serveIn } from "../support/serve.js";

const run = (cwd, command, ...args) =>
  execFileSync("sh", ["-c", '"$@" 2>&1', "sh", command, ...args], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, CLOUDFLARE_API_TOKEN: "" },
  });

const SOURCES = {
  "npm pack": () => {
    const folder = folderWith();
    return join(folder, run(".", "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1));
  },
  "a git URL": () => `git+file://${resolve(".")}`,
};

const CONSUMER = `import { readFileSync } from "node:fs";
  import { loadModel, score } from "splogsieve";
  import { createClient } from "splogsieve/client";
  import { createWorker } from "splogsieve/worker";
  const model = JSON.parse(readFileSync("model.json", "utf8"));
  const health = await createWorker({ model }).request("/health");
  console.log(score(loadModel(model), ${JSON.stringify(SPAM)}).verdict, health.status, typeof createClient);`;

const TYPED = `import { loadModel, type Post, score, type Verdict } from "splogsieve";
  import { createClient } from "splogsieve/client";
  import { createWorker } from "splogsieve/worker";
  const post: Post = { content: "" };
  export const verdicts: Verdict[] = [score(loadModel({}), post).verdict, (await createClient({ url: "", key: "" }).score(post)).verdict];
  // @ts-expect-error
  score(loadModel({}), {});
  // @ts-expect-error
  createWorker({});`;

describe.each(Object.keys(SOURCES))(`installed from %s on Node ${process.version}`, (source) => {
  test("init, train, serve, a scored request, deploy --dry-run and the exports work", {
    timeout: 900_000,
  }, async () => {
    const cwd = folderWith({ "package.json": '{ "type": "module" }' });
    run(cwd, "npm", "install", "--no-audit", "--no-fund", "--allow-git=all", SOURCES[source]());
    const splogsieve = (...args) => run(cwd, "npx", "--no", "splogsieve", ...args);
    console.log(`wrangler ${run(cwd, "node", "-p", 'require("wrangler/package.json").version').trim()}`);
    splogsieve("init");
    expect(run(cwd, "actionlint", ".github/workflows/retrain.yml")).toBe("");
    expect(splogsieve("deploy", "--dry-run")).toContain("is ready to deploy");
    expect(splogsieve("train", "sample-data")).toContain("Wrote model");

    const program = join(cwd, "node_modules/splogsieve/dist/cli.js");
    for (const runtime of ["workerd", "node"]) {
      const served = await serveIn(cwd, ["--runtime", runtime], { program });
      const result = await served.score(SPAM).finally(served.stop);
      expect(result).toMatchObject({ verdict: "spam", decision: expect.any(String) });
    }
    expect(splogsieve("backup")).toContain("Wrote exports/database.sqlite");
    expect(splogsieve("deploy", "--dry-run")).toMatch(/Total Upload[\s\S]*is ready to deploy.*CLOUDFLARE_API_TOKEN/);

    const arms = [
      { name: "today", weight: 1 },
      { name: "second", model: "second.json", weight: 0 },
    ];
    writeFileSync(join(cwd, "splogsieve.json"), JSON.stringify({ arms }));
    splogsieve("train", "sample-data", "--seed", "2", "--out", "second.json");
    expect(() => splogsieve("deploy", "--dry-run")).toThrow(
      expect.objectContaining({ stdout: expect.stringContaining("second.json: an arm names this model") }),
    );
    writeFileSync(
      join(cwd, "worker.js"),
      /```js\n(import \{ createWorker.*?)```/s.exec(readFileSync("docs/operating.md", "utf8"))[1],
    );
    expect(splogsieve("deploy", "--dry-run")).toContain("is ready to deploy");

    writeFileSync(join(cwd, "consumer.js"), CONSUMER);
    expect(run(cwd, "node", "consumer.js")).toBe("spam 200 function\n");
    writeFileSync(join(cwd, "typed.ts"), TYPED);
    expect(
      run(
        cwd,
        resolve("node_modules/.bin/tsc"),
        ..."--noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.ts".split(" "),
      ),
    ).toBe("");
  });
});
