import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "../base/errors.ts";

/** The newest date that the oldest supported wrangler's runtime knows. */
export const COMPATIBILITY_DATE = "2026-04-26";

const NO_CALLS_HOME = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  // It would show the local database to anyone who can reach the port, with no key.
  X_LOCAL_EXPLORER: "false",
};

/** Not its launcher in bin/, which exits with 0 when the program itself is killed by a signal. */
function wranglerProgram(): string {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve("wrangler/package.json");
  return join(dirname(manifest), require(manifest).main);
}

/** Through its command line only, which is stable across the versions that users install. SPLOGSIEVE_WRANGLER names another script to run. */
export function spawnWrangler(args: string[], options: SpawnOptions): ChildProcess {
  const program = process.env.SPLOGSIEVE_WRANGLER ?? wranglerProgram();
  return spawn(process.execPath, ["--no-warnings", "--experimental-vm-modules", program, ...args], {
    ...options,
    env: { ...process.env, ...NO_CALLS_HOME },
  });
}

/** Runs wrangler to its end with no questions asked, and gives whether it succeeded and all that it printed. */
export async function runWrangler(
  args: string[],
  cwd?: string,
): Promise<{ ok: boolean; stdout: string; output: string }> {
  const wrangler = spawnWrangler(args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let stdout = "";
  for (const stream of [wrangler.stdout, wrangler.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      output += text;
      if (stream === wrangler.stdout) stdout += text;
    });
  }
  const [code, signal] = await once(wrangler, "close");
  if (signal)
    throw new InputError(
      `wrangler ${args[0]} was killed by ${signal}, and may not have finished. Run the command again.`,
    );
  return { ok: code === 0, stdout: stripVTControlCharacters(stdout), output: stripVTControlCharacters(output) };
}

/** Wrangler's standard output. A failure whose message matches `harmless` gives undefined. */
export async function wrangler(args: string[], harmless?: RegExp): Promise<string | undefined> {
  const { ok, stdout, output } = await runWrangler(args);
  if (ok) return stdout;
  if (harmless?.test(output)) return undefined;
  throw new InputError(`wrangler ${args.slice(0, 3).join(" ")} failed:\n${output.trim()}`);
}
