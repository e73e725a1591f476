import { freePort, startCli } from "./cli.js";
import { clientOf, KEYS } from "./client.js";

/** `splogsieve serve` in `cwd`, in a process group of its own so that all of it can be killed. */
export async function serveIn(cwd, args, { program, env, port: given } = {}) {
  const port = given ?? (await freePort());
  const running = startCli(["serve", "--port", port, ...args], {
    cwd,
    env: { ...KEYS, ...env },
    detached: true,
    program,
  });
  await running.said(/Stop with Ctrl-C/);
  const stop = (signal = "SIGTERM") => {
    if (running.child.exitCode === null && running.child.signalCode === null) process.kill(-running.child.pid, signal);
    return running.finished;
  };
  return { ...clientOf(`http://127.0.0.1:${port}`), ...running, port, stop };
}
