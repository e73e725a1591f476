import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../edge/settings/config.ts";
import { KEY_NAMES } from "../../edge/settings/keys.ts";
import { InputError } from "../base/errors.ts";
import type { SavedModel } from "../base/model-file.ts";
import { temporaryFolder } from "../base/output.ts";
import { MIGRATIONS } from "../base/package-files.ts";
import { tell } from "../base/terminal.ts";
import type { HostProject } from "./host-project.ts";
import { configArguments } from "./host-project.ts";
import type { Placement } from "./placement.ts";
import { placementFlags } from "./placement.ts";
import { webhookSecretFor } from "./secrets.ts";
import { wrangler } from "./wrangler.ts";

type Database = NonNullable<HostProject["database"]>;

async function findDatabase({ database_name }: Database): Promise<string | undefined> {
  const databases = JSON.parse((await wrangler(["d1", "list", "--json"])) as string) as {
    name: string;
    uuid: string;
  }[];
  return databases.find(({ name }) => name === database_name)?.uuid;
}

/** Before the deploy, so that new code never meets an old schema. Wrangler migrates only a database whose id it is given. */
async function migrate(database: Database, placement: Placement): Promise<void> {
  let id = database.database_id ?? (await findDatabase(database));
  if (!id) {
    tell(`Creating the D1 database ${database.database_name}.`);
    await wrangler(["d1", "create", database.database_name, ...placementFlags(placement)]);
    id = await findDatabase(database);
  } else if (placementFlags(placement).length > 0) {
    tell(`The database ${database.database_name} exists already, and stays where it was created.`);
  }
  const config = join(temporaryFolder(), "wrangler.json");
  writeFileSync(
    config,
    JSON.stringify({ d1_databases: [{ ...database, database_id: id, migrations_dir: MIGRATIONS }] }),
  );
  await wrangler(["d1", "migrations", "apply", "DB", "--remote", "--config", config]);
}

/** The keys go up with the code, in a file, since arguments show in the list of processes. */
export async function deploy(project: HostProject, config: Config, placement: Placement): Promise<void> {
  const keys = [
    ...KEY_NAMES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ...webhookSecretFor(config),
  ];
  if (project.database) await migrate(project.database, placement);
  const secrets = join(temporaryFolder(), "secrets.json");
  writeFileSync(secrets, JSON.stringify(Object.fromEntries(keys)));
  tell((await wrangler(["deploy", "--secrets-file", secrets, ...configArguments(project)])) as string);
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
