// `serve --retrain`, on a clock that a file sets.
import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DAY } from "../../shared/base/time.ts";
import { cli } from "../support/cli.js";
import { folderWith, modelJson } from "../support/data.js";
import { postsOfDay } from "../support/living-host.js";
import { HAM } from "../support/posts.js";
import { serveIn } from "../support/serve.js";

const CLOCK = `const now = Date.now; Date.now = () => now() + Number(require("node:fs").readFileSync("ahead", "utf8"));`;

test("each night it retrains, swaps the model in while it serves, and keeps the one before", async () => {
  const cwd = folderWith({ "clock.cjs": CLOCK, ahead: String(Date.parse("2030-01-01T12:00:00Z") - Date.now()) });
  await cli(["init"], { cwd });
  const served = await serveIn(cwd, ["--retrain"], { env: { NODE_OPTIONS: "--require ./clock.cjs", TZ: "UTC" } });
  onTestFinished(() => served.stop());
  for (let batch = 1; batch <= 10; batch++) {
    const posts = postsOfDay(batch, 100);
    const { results } = await (await served.post("/v1/score/batch", { posts })).json();
    for (const [i, { verdict }] of results.entries())
      if (verdict === "review") await served.feedback({ post: posts[i], label: posts[i].label });
  }
  const goTo = (day) => {
    writeFileSync(join(cwd, "next"), String(Date.parse("2030-01-01T12:00:00Z") + day * DAY - Date.now()));
    renameSync(join(cwd, "next"), join(cwd, "ahead"));
  };
  goTo(1);
  await served.said(/The model stays/);
  goTo(3);
  let isSwapped = false;
  const swapped = served.said(/Now serving model/).then(() => {
    isSwapped = true;
  });
  while (!isSwapped) {
    expect((await served.admin("POST", "try", HAM)).verdict).toBe("allow");
    await Promise.race([swapped, new Promise((resolve) => setTimeout(resolve, 200))]);
  }
  expect((await served.score(HAM)).model).toBe(modelJson(join(cwd, "model.json")).id);
  expect(readdirSync(join(cwd, ".splogsieve/models"))).toEqual([`${modelJson("dist/starter.json").id}.json`]);
});
