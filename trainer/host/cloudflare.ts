import { readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import { aboutFile, InputError } from "../errors.ts";
import { runWrangler } from "../local/wrangler.ts";

const CONFIG = "wrangler.toml";

export interface HostProject {
  name: string;
  database?: { binding: string; database_name: string; database_id?: string };
}

export function readProject(): HostProject {
  try {
    const { name, d1_databases = [] } = parse(readFileSync(CONFIG, "utf8")) as {
      name?: string;
      d1_databases?: NonNullable<HostProject["database"]>[];
    };
    if (!name) throw new InputError(`${CONFIG}: the Worker has no name. Add one.`);
    return { name, database: d1_databases.find(({ binding }) => binding === "DB") };
  } catch (error) {
    if (error instanceof TomlError) throw new InputError(`${CONFIG}:${error.line}: not valid TOML.`);
    if ((error as NodeJS.ErrnoException).code === "ENOENT")
      throw new InputError(`${CONFIG}: not in this folder. Run \`splogsieve init\` first.`);
    throw aboutFile(CONFIG, error);
  }
}

export const CREDENTIALS = ["CLOUDFLARE_API_TOKEN", "CLOUDFLARE_ACCOUNT_ID"];

export function missingSecrets(names: string[]): string | undefined {
  const missing = names.filter((name) => !process.env[name]);
  return missing.length > 0
    ? `${missing.join(", ")} ${missing.length === 1 ? "is" : "are"} not set. Export each here, or add it to the repository's Actions secrets.`
    : undefined;
}

export function requireSecrets(names: string[]): void {
  const problem = missingSecrets(names);
  if (problem) throw new InputError(problem);
}

/** Wrangler's standard output. A failure whose message matches `harmless` gives undefined. */
export async function wrangler(args: string[], harmless?: RegExp): Promise<string | undefined> {
  const { ok, stdout, output } = await runWrangler(args);
  if (ok) return stdout;
  if (harmless?.test(output)) return undefined;
  throw new InputError(`wrangler ${args.slice(0, 3).join(" ")} failed:\n${output.trim()}`);
}
