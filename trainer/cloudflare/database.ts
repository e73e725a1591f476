// A D1 database, through wrangler.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIST_APPLIED, NewerDatabase, upgradeScript } from "../../edge/node/migrations.ts";
import { InputError } from "../base/errors.ts";
import { temporaryFolder } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import type { DatabaseBinding, HostProject } from "./host-project.ts";
import type { Placement } from "./placement.ts";
import { placementFlags } from "./placement.ts";
import { wrangler } from "./wrangler.ts";

/** The arguments by which wrangler's `d1` commands reach one database. */
export type Reach = string[];

export async function findDatabase(name: string): Promise<string | undefined> {
  const databases: { name: string; uuid: string }[] = JSON.parse((await wrangler(["d1", "list", "--json"])) as string);
  return databases.find((database) => database.name === name)?.uuid;
}

export async function createDatabase(name: string, placement: Placement): Promise<string> {
  tell(`Creating the D1 database ${name}.`);
  await wrangler(["d1", "create", name, ...placementFlags(placement)]);
  return (await findDatabase(name)) as string;
}

/** Wrangler reaches only a database whose id is in its configuration, and a host's file need not have that. */
export function reachRemote({ settings }: HostProject, database: Required<DatabaseBinding>): Reach {
  const config = join(temporaryFolder(), "wrangler.json");
  const { database_name, database_id } = database;
  const d1_databases = [{ binding: "DB", database_name, database_id }];
  writeFileSync(config, JSON.stringify({ account_id: settings.account_id, d1_databases }));
  return ["DB", "--remote", "--config", config];
}

/** On Cloudflare a file goes through the import API, which reads SQL properly, and takes all of it or none. */
export const runFile = (reach: Reach, path: string): Promise<unknown> =>
  wrangler(["d1", "execute", ...reach, "--yes", "--file", path]);

/** Says whether it changed the schema of a database that was in use. */
export async function migrate(reach: Reach): Promise<boolean> {
  const answer = await wrangler(["d1", "execute", ...reach, "--json", "--command", LIST_APPLIED.join("; ")]);
  const applied = JSON.parse(answer as string)
    .at(-1)
    .results.map(({ name }: { name: string }) => name);
  let script: string;
  try {
    script = upgradeScript(applied);
  } catch (error) {
    throw error instanceof NewerDatabase ? new InputError(`the database: ${error.message}.`) : error;
  }
  if (!script) return false;
  const path = join(temporaryFolder(), "upgrade.sql");
  writeFileSync(path, script);
  await runFile(reach, path);
  return applied.length > 0;
}
