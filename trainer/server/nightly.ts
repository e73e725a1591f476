// `serve --retrain`. Training takes a process of its own, so that its time and memory are not the server's.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY, HOUR } from "../../shared/base/time.ts";
import { builtFile } from "../base/package-files.ts";
import { tell } from "../base/terminal.ts";

/** By this machine's clock. */
const HOUR_OF_NIGHT = 3;
const LOOK_EVERY = 1000;
const LOW_PRIORITY = 10;

/** Which night a time belongs to. Each begins at that hour. */
function nightOf(time: number): number {
  return Math.floor((time - 60_000 * new Date(time).getTimezoneOffset() - HOUR_OF_NIGHT * HOUR) / DAY);
}

/** Runs `splogsieve retrain` with these arguments each night. The server then finds its model file replaced. */
export async function retrainNightly(args: string[], adminKey: string): Promise<never> {
  let child: ChildProcess | undefined;
  process.once("exit", () => child?.kill());
  for (let last = nightOf(Date.now()); ; await sleep(LOOK_EVERY, undefined, { ref: false })) {
    if (nightOf(Date.now()) <= last) continue;
    last = nightOf(Date.now());
    tell("Retraining.");
    try {
      const env = { ...process.env, SPLOGSIEVE_ADMIN_KEY: adminKey };
      child = spawn(process.execPath, [builtFile("cli.js"), "retrain", ...args], { env, stdio: ["ignore", 2, 2] });
      child.unref();
      if (child.pid) setPriority(child.pid, LOW_PRIORITY);
      const [status, signal] = await once(child, "exit");
      if (status !== 0 && status !== 1) throw new Error(`it ended with ${signal ?? status}`);
    } catch (error) {
      tell(`Retraining failed, and is tried again tomorrow: ${(error as Error).message}.`);
    }
  }
}
