import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../edge/settings/config.ts";
import { KEY_NAMES } from "../../edge/settings/keys.ts";
import { InputError } from "../base/errors.ts";
import type { SavedModel } from "../base/model-file.ts";
import { temporaryFolder } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import { webhookSecretFor } from "../server/secrets.ts";
import { createDatabase, findDatabase, migrate, reachRemote } from "./database.ts";
import type { HostProject } from "./host-project.ts";
import { configArguments } from "./host-project.ts";
import type { Placement } from "./placement.ts";
import { placementFlags } from "./placement.ts";
import { wrangler } from "./wrangler.ts";

/** Before the deploy, so that new code never meets an old schema. Says whether that of a database in use has changed. */
async function prepareDatabase(project: HostProject, placement: Placement): Promise<boolean> {
  if (!project.database) return false;
  const { database_name, database_id: found = await findDatabase(database_name) } = project.database;
  if (found && placementFlags(placement).length > 0)
    tell(`The database ${database_name} exists already, and stays where it was created.`);
  const database_id = found ?? (await createDatabase(database_name, placement));
  return migrate(reachRemote(project, { database_name, database_id }));
}

/** The keys go up with the code, in a file, since arguments show in the list of processes. */
export async function deploy(
  project: HostProject,
  config: Config,
  placement: Placement,
): Promise<{ hasMigrated: boolean }> {
  const keys = [
    ...KEY_NAMES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ...webhookSecretFor(config),
  ];
  const hasMigrated = await prepareDatabase(project, placement);
  if (hasMigrated) tell("Migrated the database. Until the new Worker is up, the old one scores but can store nothing.");
  const secrets = join(temporaryFolder(), "secrets.json");
  writeFileSync(secrets, JSON.stringify(Object.fromEntries(keys)));
  tell((await wrangler(["deploy", "--secrets-file", secrets, ...configArguments(project)])) as string);
  return { hasMigrated };
}

/** Bundles the Worker, and sends nothing. `others` are the models that the arms name. */
export async function dryRun(project: HostProject, others: [name: string, saved: SavedModel][]): Promise<void> {
  const folder = temporaryFolder();
  tell((await wrangler(["deploy", "--dry-run", "--outdir", folder, ...configArguments(project)])) as string);
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const bundle = scripts.map((name) => readFileSync(join(folder, name), "utf8")).join();
  const [missing] = others.find(([, { model }]) => !bundle.includes(model.file.id)) ?? [];
  if (missing)
    throw new InputError(
      `${missing}: an arm names this model, and the Worker lacks it. In worker.js, import it and pass it to createWorker as models: { ${JSON.stringify(missing)}: … }.`,
    );
}

/** False after a first deploy, which has no version to go back to. */
export async function rollBack(reason: string): Promise<boolean> {
  return (
    (await wrangler(["rollback", "--yes", "--message", reason], /could not find stable worker version/i)) !== undefined
  );
}

/** Whether /health names the model within `seconds`. A deploy takes a while to reach every location. */
export async function isServing(url: string, id: string, seconds: number): Promise<boolean> {
  for (const deadline = Date.now() + 1000 * seconds; ; await sleep(1000)) {
    const health = await fetch(new URL("health", url), { signal: AbortSignal.timeout(10_000) })
      .then((response) => response.json() as Promise<{ models?: string[] }>)
      .catch(() => undefined);
    if (health?.models?.includes(id)) return true;
    if (Date.now() >= deadline) return false;
  }
}
