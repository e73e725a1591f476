import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OUTBOX_CRON } from "../../edge/settings/keys.ts";
import type { ModelFile } from "../../shared/model/schema.ts";
import { armModels, readConfig } from "../base/config-file.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { readSavedModel } from "../base/model-file.ts";
import { tell } from "../base/terminal.ts";
import type { LocalKey } from "./local-keys.ts";
import { localKeys } from "./local-keys.ts";
import { writeProject } from "./local-project.ts";
import { runWrangler, spawnWrangler } from "./wrangler.ts";

const HOST = "127.0.0.1";
const STATE_FOLDER = ".splogsieve";
const PRUNE_EVERY = 6 * 3_600_000;
const RESEND_EVERY = 5000;

async function checkPort(port: number): Promise<void> {
  const server = createServer().listen(port, HOST);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `port ${port} is ${code === "EADDRINUSE" ? "in use" : "not available"}. Choose another with --port.`,
    );
  });
  await once(server.close(), "close");
}

function stateFolder(): string {
  const folder = resolve(STATE_FOLDER);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".gitignore"), "*\n");
  } catch (error) {
    throw aboutFile(folder, error);
  }
  return folder;
}

function greeting(origin: string, model: ModelFile, keys: LocalKey[]): string {
  const shown = ({ name, value, fromEnvironment }: LocalKey): string => (fromEnvironment ? `$${name}` : value);
  const post = JSON.stringify({
    content: "Make money fast! Earn $5000 a week from home, guaranteed. It is free to join: http://cash.example",
  });
  return [
    "",
    `Serving model ${model.id} at ${origin}`,
    ...keys.map((key) => (key.fromEnvironment ? `${key.name} is from the environment` : `${key.name}=${key.value}`)),
    "",
    "Try it:",
    `  curl ${origin}/v1/score -H "Authorization: Bearer ${shown(keys[0])}" -d '${post}'`,
    "",
    `Console: ${origin}/console${keys[1].fromEnvironment ? "" : `#key=${keys[1].value}`}`,
    "Stop with Ctrl-C.",
  ].join("\n");
}

/** Runs until the process is told to stop. */
export async function serve(modelPath: string, port: number, configPath?: string): Promise<void> {
  const saved = await readSavedModel(modelPath);
  const config = await readConfig(configPath);
  const others = await armModels(config, configPath);
  await checkPort(port);
  const state = stateFolder();
  const keys = localKeys(state);
  const project = writeProject(saved, others, config, keys);
  const migration = await runWrangler(["d1", "migrations", "apply", "DB", "--local", `--persist-to=${state}`], project);
  if (!migration.ok) throw new InputError(`the database in ${state} could not be migrated:\n${migration.output}`);
  const flags = {
    ip: HOST,
    port,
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
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      stopping = true;
      wrangler.kill("SIGTERM");
    });
  }
  const exited = once(wrangler, "exit");
  const origin = `http://${HOST}:${port}`;
  while (wrangler.exitCode === null && wrangler.signalCode === null) {
    const health = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
    if (health?.ok) {
      // Wrangler fires no cron triggers of its own.
      const trigger = (cron = ""): Promise<unknown> =>
        fetch(`${origin}/cdn-cgi/handler/scheduled?${new URLSearchParams({ cron })}`).then(
          (response) => response.text(),
          () => undefined,
        );
      setInterval(trigger, PRUNE_EVERY).unref();
      if (config.webhookUrl) setInterval(trigger, RESEND_EVERY, OUTBOX_CRON).unref();
      await trigger();
      tell(greeting(origin, saved.model.file, keys));
      break;
    }
    await sleep(100);
  }
  await exited;
  if (!stopping) throw new InputError("the Worker stopped by itself. Wrangler's messages above say why.");
}
