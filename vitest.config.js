import { defineConfig } from "vitest/config";

const project = (name, runtime, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude,
    env: { RUNTIME: runtime },
    setupFiles: ["test/support/late-wake-ups.js"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

/** The files of test/edge run on both runtimes, but for D1's budgets, and those that need a browser or no runtime at all. */
const BOTH = [
  project("node", "node", ["test/{shared,trainer,edge,server}/*.test.js"], ["**/budgets.*"]),
  project(
    "workerd",
    "workerd",
    ["test/edge/*.test.js"],
    ["**/{console,inbox,right-post,writers-page,experiment,log-writer}.*"],
  ),
];

// The system tests run whole installations, for minutes and with more than npm installs, so only `--mode system` runs them.
export default defineConfig(({ mode }) => ({
  test: {
    projects: mode === "system" ? [project("system", "workerd", ["test/system/*.test.js"])] : BOTH,
    globalSetup: "test/support/setup.js",
    // No test may lean on the one before it.
    sequence: { shuffle: { tests: mode !== "system" }, seed: 1 },
    // The default leaves a core idle, and the tests mostly wait for processes of their own.
    maxWorkers: "100%",
  },
}));
