import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CORE_FIXTURES } from "./core-fixtures.js";

/** One scratch folder and one model of the fixtures, shared by all test files. */
export default function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), "splogsieve-test-"));
  const modelPath = join(scratch, "model.json");
  execFileSync(process.execPath, ["dist/cli.js", "train", ...CORE_FIXTURES, "--out", modelPath], { stdio: "pipe" });
  project.provide("scratch", scratch);
  project.provide("modelPath", modelPath);
  return () => rmSync(scratch, { recursive: true, force: true });
}
