import { defineConfig } from "vitest/config";

// The system tests run whole installations, for minutes and with more than npm installs, so only `--mode system` runs them.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "system" ? "test/system/*.test.js" : "test/{shared,trainer,edge}/*.test.js"],
    setupFiles: ["test/support/base64.js", "test/support/late-wake-ups.js"],
    globalSetup: "test/support/setup.js",
    // No test may lean on the one before it.
    sequence: { shuffle: { tests: mode !== "system" }, seed: 1 },
    // The default leaves a core idle, and the tests mostly wait for processes of their own.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
