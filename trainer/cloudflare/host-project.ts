import { readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import { aboutFile, InputError } from "../base/errors.ts";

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
