import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelFile } from "../../shared/model/schema.ts";
import { aboutFile, InputError } from "../errors.ts";
import { modelText, readModel } from "../model-file.ts";
import { builtFile } from "../package-files.ts";
import { tell } from "../terminal.ts";
import { envFileText, type Key, localKeys } from "./keys.ts";
import { COMPATIBILITY_DATE, spawnWrangler } from "./wrangler.ts";

const HOST = "127.0.0.1";
const STATE_FOLDER = ".splogsieve";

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

/** A Worker project around a copy of the model, so that training a new one cannot disturb it. */
function writeProject(model: ModelFile, keys: Key[]): string {
  const folder = mkdtempSync(join(tmpdir(), "splogsieve-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const files = {
    "model.json": modelText(model),
    "worker.js": `import { createWorker } from ${JSON.stringify(builtFile("edge.js"))};
      import model from "./model.json";
      export default createWorker({ model });`,
    "wrangler.json": JSON.stringify({
      name: "splogsieve",
      main: "worker.js",
      compatibility_date: COMPATIBILITY_DATE,
      send_metrics: false,
    }),
    ".dev.vars": envFileText(keys),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

function greeting(origin: string, model: ModelFile, keys: Key[]): string {
  const shown = ({ name, value, fromEnvironment }: Key): string => (fromEnvironment ? `$${name}` : value);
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
    "Stop with Ctrl-C.",
  ].join("\n");
}

/** Runs until the process is told to stop. */
export async function serve(modelPath: string, port: number): Promise<void> {
  const { file } = await readModel(modelPath);
  await checkPort(port);
  const keys = localKeys(stateFolder());
  const flags = { ip: HOST, port, "inspector-port": 0, "log-level": "warn", "show-interactive-dev-session": false };
  const wrangler = spawnWrangler(["dev", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)], {
    cwd: writeProject(file, keys),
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
      tell(greeting(origin, file, keys));
      break;
    }
    await sleep(100);
  }
  await exited;
  if (!stopping) throw new InputError("the Worker stopped by itself. Wrangler's messages above say why.");
}
