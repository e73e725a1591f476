// Through `splogsieve serve`: the real command, its migrations and a database on disk.

import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { CORE_FIXTURES } from "../support/core-fixtures.js";
import { folderWith, modelPath, readLines, toLines } from "../support/data.js";
import { RUNTIME } from "../support/isolates.js";
import { HAM } from "../support/posts.js";
import { exportedBy2, releasedState } from "../support/released.js";
import { serveIn } from "../support/serve.js";

let served;
afterEach(() => served?.stop());

test("labels outlive a kill, and it serves a model of format 1", async () => {
  const folder = folderWith();
  served = await serveIn(folder, ["--runtime", RUNTIME, "--model", modelPath]);
  await served.feedback({ decision: (await served.score(HAM)).decision, post: HAM, label: "ham" });
  await served.stop("SIGKILL");
  served = await serveIn(folder, ["--runtime", RUNTIME, "--model", resolve("test/formats/model-1.json.gz")]);
  expect(await served.exported()).toMatchObject([{ ...HAM, label: "ham" }]);
});

test.each([
  [1, readLines("test/formats/export-1.jsonl")],
  [2, exportedBy2().filter(({ history, erased }) => history || erased)],
])("it goes on with the database that release %i's serve left", async (release, lines) => {
  served = await serveIn(releasedState(release, "workerd").cwd, ["--runtime", RUNTIME, "--model", modelPath]);
  expect(await served.exported()).toMatchObject(lines);
});

test("score, label, export, train, serve: the corrected mistake is gone", async () => {
  const folder = folderWith();
  const notice = (prize) => ({
    content: `Our village raffle is today! Claim your free ticket now and win a ${prize}. Click here: http://village-hall.example/raffle`,
  });
  served = await serveIn(folder, ["--runtime", RUNTIME, "--model", modelPath]);
  expect((await served.score(notice("cake"))).verdict).toBe("spam");
  for (const prize of ["hamper", "bicycle", "cash prize"]) {
    const { decision } = await served.score(notice(prize));
    await served.feedback({ decision, label: "ham" });
  }
  writeFileSync(join(folder, "labels.jsonl"), toLines(await served.exported()));
  await served.stop();

  expect((await cli(["train", ...CORE_FIXTURES, "labels.jsonl"], { cwd: folder })).status).toBe(0);
  // A new folder has a new database, so only the model can know better.
  served = await serveIn(folderWith(), ["--runtime", RUNTIME, "--model", join(folder, "model.json")]);
  expect((await served.score(notice("hamper"))).verdict).toBe("allow");
  expect((await served.score(notice("cake"))).verdict).toBe("allow");
});
