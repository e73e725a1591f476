// Whether `backup` and `restore` mean the server's database in this folder, or the deployed Worker's.
import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { InputError } from "../base/errors.ts";
import { databaseFile } from "../server/state-folder.ts";

export interface DatabaseChoice {
  local?: boolean;
  remote?: boolean;
}

export function choosesDatabase(command: Command): Command {
  return command
    .addOption(new Option("--local", "the database of `serve`, in this folder").conflicts("remote"))
    .option("--remote", "the deployed Worker's, on Cloudflare");
}

export const mayMeanRemote = (): boolean => existsSync("wrangler.toml") && Boolean(process.env.CLOUDFLARE_API_TOKEN);

/** With no flag, it is Cloudflare if there is a token for it. */
export function isRemote({ local, remote }: DatabaseChoice): boolean {
  return Boolean(remote) || (!local && mayMeanRemote());
}

export function localDatabase(): string {
  const path = databaseFile();
  if (!path)
    throw new InputError(
      "there is no database in .splogsieve/. Run this in the folder where `serve` runs, or set CLOUDFLARE_API_TOKEN for the deployed Worker's.",
    );
  return path;
}
