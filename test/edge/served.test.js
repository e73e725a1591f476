// Through `splogsieve serve`: real wrangler, real migrations and a database on disk.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, expect, test } from "vitest";
import { range } from "../../trainer/random.ts";
import { cli } from "../support/cli.js";
import { folderWith, modelPath, toLines } from "../support/data.js";
import { serveIn } from "../support/serve.js";

let served;
afterEach(() => served?.stop());

test("10,000 requests over 50 connections get no 5xx, and every acknowledged label outlives a kill", {
  timeout: 400_000,
}, async () => {
  const folder = folderWith();
  served = await serveIn(folder, ["--model", modelPath]);
  const statuses = new Map();
  const acknowledged = [];
  let sent = 0;
  let killed = false;
  const request = async (path, body) => {
    sent++;
    const response = await served.post(path, body);
    const answer = await response.json();
    if (!killed) statuses.set(response.status, (statuses.get(response.status) ?? 0) + 1);
    return answer;
  };
  const connection = async () => {
    // The kill comes in the middle of the traffic, which goes on a little past 10,000.
    while (sent < 10_500) {
      const post = { content: `Thanks for post number ${sent}, it was a good read.` };
      const labels = sent % 20 === 0;
      const { decision } = await request("/v1/score", post);
      if (labels && (await request("/v1/feedback", { decision, post, label: "ham" })).stored)
        acknowledged.push(post.content);
      if (!killed && statuses.get(200) >= 10_000) {
        killed = true;
        served.stop("SIGKILL");
      }
    }
  };
  const failures = [];
  await Promise.all(range(50).map(() => connection().catch((error) => killed || failures.push(error))));
  expect([failures, [...statuses.keys()], killed]).toEqual([[], [200], true]);
  await served.stop("SIGKILL");

  served = await serveIn(folder, ["--model", modelPath]);
  const kept = new Set((await served.exported()).map(({ content }) => content));
  expect(acknowledged.length).toBeGreaterThan(300);
  expect(acknowledged.filter((content) => !kept.has(content))).toEqual([]);
});

test("score, label, export, train, serve: the corrected mistake is gone", async () => {
  const folder = folderWith();
  const notice = (prize) => ({
    content: `Our village raffle is today! Claim your free ticket now and win a ${prize}. Click here: http://village-hall.example/raffle`,
  });
  served = await serveIn(folder, ["--model", modelPath]);
  for (const prize of ["hamper", "bicycle", "cash prize"]) {
    const { verdict, decision } = await served.score(notice(prize));
    expect(verdict).toBe("spam");
    await served.feedback({ decision, label: "ham" });
  }
  writeFileSync(join(folder, "labels.jsonl"), toLines(await served.exported()));
  await served.stop();

  expect((await cli(["train", resolve("fixtures"), "labels.jsonl"], { cwd: folder })).status).toBe(0);
  served = await serveIn(folder, []);
  expect((await served.score(notice("hamper"))).verdict).toBe("allow");
  expect((await served.score(notice("cake"))).verdict).toBe("allow");
});
