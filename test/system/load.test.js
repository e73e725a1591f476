// On workerd itself. `serve` puts wrangler's development proxy in front, which drops a connection now and then under load.
import { execFileSync } from "node:child_process";
import { afterEach, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { folderWith } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

let served;
afterEach(() => served?.stop());

test("10,000 requests over 50 connections get no 5xx, and every acknowledged label outlives a kill", {
  timeout: 400_000,
}, async () => {
  const disk = { folder: folderWith() };
  served = await startWithDatabase({}, disk);
  const workerd = Number(execFileSync("pgrep", ["-P", String(process.pid), "workerd"]));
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
        process.kill(workerd, "SIGKILL");
      }
    }
  };
  const failures = [];
  await Promise.all(range(50).map(() => connection().catch((error) => killed || failures.push(error))));
  expect([failures, [...statuses.keys()], killed]).toEqual([[], [200], true]);
  await served.stop();

  served = await startWithDatabase({}, disk);
  const kept = new Set((await served.exported()).map(({ content }) => content));
  expect(acknowledged.length).toBeGreaterThan(300);
  expect(acknowledged.filter((content) => !kept.has(content))).toEqual([]);
});
