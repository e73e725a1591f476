import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse, stringify, TomlError } from "smol-toml";
import { aboutFile, InputError } from "../base/errors.ts";
import { replaceFile } from "../base/output.ts";

const CONFIG = "wrangler.toml";

/** Paths in a config are relative to it, so this lies beside the host's own. */
const COMPLETED_CONFIG = ".wrangler.deploy.toml";

/**
 * Left to wrangler, every old version would stay reachable with its old keys, and each deploy would turn the logs off.
 * Invocation logs record each address, and an Akismet client may put its key there.
 */
const SAFE_SETTINGS = { preview_urls: false, observability: { enabled: true, logs: { invocation_logs: false } } };

export interface DatabaseBinding {
  database_name: string;
  database_id?: string;
}

export interface HostProject {
  name: string;
  settings: Record<string, unknown>;
  database?: DatabaseBinding & { binding: string };
}

/** What makes wrangler use the safe settings wherever the host's file is silent. */
export function configArguments({ settings }: HostProject): string[] {
  if (Object.keys(SAFE_SETTINGS).every((name) => name in settings)) return [];
  writeFileSync(COMPLETED_CONFIG, stringify({ ...SAFE_SETTINGS, ...settings }));
  process.once("exit", () => rmSync(COMPLETED_CONFIG, { force: true }));
  return ["--config", COMPLETED_CONFIG];
}

export function databaseOf({ database }: HostProject): DatabaseBinding {
  if (database) return database;
  throw new InputError(`${CONFIG}: no database is bound as DB. Add one, as \`splogsieve init\` writes it.`);
}

/** Only those two lines change, so that the host's comments stay. */
export async function bindDatabase(project: HostProject, to: Required<DatabaseBinding>): Promise<void> {
  const from = databaseOf(project);
  const lines = `database_name = "${to.database_name}"\ndatabase_id = "${to.database_id}"`;
  const sets = (line: string, key: keyof DatabaseBinding): boolean =>
    new RegExp(`^\\s*${key}\\s*=\\s*["'](.*?)["']`).exec(line)?.[1] === (from[key] ?? null);
  const given = readFileSync(CONFIG, "utf8").split("\n");
  if (!given.some((line) => sets(line, "database_name")))
    throw new InputError(`${CONFIG}: the backup is restored. Give the binding DB these, and deploy:\n${lines}`);
  const changed = given
    .filter((line) => !sets(line, "database_id"))
    .map((line) => (sets(line, "database_name") ? lines : line));
  await replaceFile(CONFIG, () => changed.join("\n"));
}

export function readProject(): HostProject {
  try {
    const settings = parse(readFileSync(CONFIG, "utf8"));
    const { name, d1_databases = [] } = settings as {
      name?: string;
      d1_databases?: NonNullable<HostProject["database"]>[];
    };
    if (!name) throw new InputError(`${CONFIG}: the Worker has no name. Add one.`);
    return { name, settings, database: d1_databases.find(({ binding }) => binding === "DB") };
  } catch (error) {
    if (error instanceof TomlError) throw new InputError(`${CONFIG}:${error.line}: not valid TOML.`);
    if ((error as NodeJS.ErrnoException).code === "ENOENT")
      throw new InputError(`${CONFIG}: not in this folder. Run \`splogsieve init\` first.`);
    throw aboutFile(CONFIG, error);
  }
}
