import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { consoleAssets } from "../../scripts/console-assets.js";
import { CORE_FIXTURES } from "./core-fixtures.js";

/** One scratch folder and one model of the fixtures, shared by all test files. */
export default async function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), "splogsieve-test-"));
  const modelPath = join(scratch, "model.json");
  execFileSync(process.execPath, ["dist/cli.js", "train", ...CORE_FIXTURES, "--out", modelPath], { stdio: "pipe" });
  // A thread cannot load TypeScript. The bundle lies inside the project, where its imports are found.
  const nodeIsolate = resolve(`.wrangler/${basename(scratch)}.js`);
  await build({
    entryPoints: ["test/support/node-isolate.js"],
    outfile: nodeIsolate,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    external: ["#*"],
    define: await consoleAssets(),
  });
  project.provide("nodeIsolate", nodeIsolate);
  project.provide("scratch", scratch);
  project.provide("modelPath", modelPath);
  return () => {
    for (const path of [scratch, nodeIsolate]) rmSync(path, { recursive: true, force: true });
  };
}
