import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { modelPath } from "../support/data.js";

// The bodies that take most; `npm run bench -- --only awkward` has them all. A production isolate has 128 MB.
test.each([["bare hosts"], ["bold letters"], ["short Markdown links"], ["BBCode pairs", "ampersands in code"]])(
  "2 MB of %s grows the process by under 80 MB, and gives it back",
  async (...names) => {
    const flags = ["--expose-gc", "--max-old-space-size=96", "test/support/peak-memory.js"];
    const { stdout } = await promisify(execFile)(process.execPath, [...flags, modelPath, ...names]);
    const { grew, kept } = JSON.parse(stdout);
    expect(grew).toBeLessThan(80);
    // The engine keeps the last text that a pattern matched, until the next request's.
    expect(kept).toBeLessThan(12);
  },
);
