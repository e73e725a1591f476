// `serve`, as the real Worker on local workerd.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { armModels, readConfig } from "../base/config-file.ts";
import { InputError } from "../base/errors.ts";
import { readSavedModel } from "../base/model-file.ts";
import { tell } from "../base/terminal.ts";
import { checkAddress, originOf } from "../server/address.ts";
import { greeting } from "../server/greeting.ts";
import { localKeys } from "../server/local-keys.ts";
import type { ServeOptions } from "../server/serve.ts";
import { STOP_SIGNALS } from "../server/serve.ts";
import { stateFolder } from "../server/state-folder.ts";
import { migrate } from "./database.ts";
import { writeProject } from "./local-project.ts";
import { spawnWrangler } from "./wrangler.ts";

/** In milliseconds. */
const TICK = 5000;

/** Runs until the process is told to stop. */
export async function serveOnWorkerd({ model, config: configPath, ...address }: ServeOptions): Promise<void> {
  const saved = await readSavedModel(model);
  const config = await readConfig(configPath);
  const others = await armModels(config, configPath);
  await checkAddress(address);
  const state = stateFolder();
  const keys = localKeys(state);
  const project = writeProject(saved, others, config, keys);
  await migrate(["DB", "--local", `--persist-to=${state}`, "--config", join(project, "wrangler.json")]);
  const flags = {
    ip: address.host,
    port: address.port,
    "persist-to": state,
    "inspector-port": 0,
    "log-level": "warn",
    "show-interactive-dev-session": false,
  };
  const wrangler = spawnWrangler(["dev", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)], {
    cwd: project,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  let stopping = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      stopping = true;
      wrangler.kill("SIGTERM");
    });
  }
  const exited = once(wrangler, "exit");
  const origin = originOf(address);
  while (wrangler.exitCode === null && wrangler.signalCode === null) {
    const health = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
    if (health?.ok) {
      // Wrangler fires no cron triggers of its own.
      const tick = (): Promise<unknown> =>
        fetch(`${origin}/cdn-cgi/handler/scheduled`).then(
          (response) => response.text(),
          () => undefined,
        );
      setInterval(tick, TICK).unref();
      await tick();
      tell(greeting(origin, saved.model.file.id, keys));
      break;
    }
    await sleep(100);
  }
  await exited;
  if (!stopping) throw new InputError("the Worker stopped by itself. Wrangler's messages above say why.");
}
