import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { cli, freePort, startCli } from "../support/cli.js";
import { storeRules } from "../support/full-database.js";
import { serveIn } from "../support/serve.js";
import { labelsFor, rulesFor } from "./host.js";
import { median, modelOf, report, seconds } from "./measure.js";
import { compareRates } from "./worker.js";

/** `splogsieve serve`, with all the rules that it may have, a live layer that has learnt, and the shadow arm. */
export async function server(bench) {
  modelOf(bench);
  const cwd = join(bench.scratch, "server");
  mkdirSync(cwd);
  const start = () => serveIn(cwd, ["--model", resolve(bench.modelPath)]);
  let served = await start();
  await storeRules(new SqliteDriver(join(cwd, ".splogsieve/splogsieve.sqlite")), rulesFor(bench));
  for (const label of labelsFor(bench)) await served.feedback(label);
  const starts = [];
  for (let round = 0; round < (bench.rounds ?? 5); round++) {
    await served.stop();
    starts.push(
      await seconds(async () => {
        served = await start();
        await served.score({ content: "The first post" });
      }),
    );
  }
  report("from starting to the first verdict", `${median(starts).toFixed(2)} s`);
  await compareRates(bench, "with everything on", { socket: served.origin }, async () => {
    await cli(["backup", "--local", "--out", "peer.sqlite"], { cwd });
    new SqliteDriver(join(cwd, "peer.sqlite")).close();
    const port = await freePort();
    const peer = startCli([join(cwd, "peer.sqlite"), port], { program: "test/bench/inserting-server.js" });
    await peer.said(/Ready/);
    return { socket: `http://127.0.0.1:${port}`, stop: () => peer.child.kill() };
  });
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${served.child.pid}/status`, "utf8"))[1];
  report("the most memory that it took", `${((1024 * peak) / 1e6).toFixed(0)} MB`);
  await served.stop();
}
