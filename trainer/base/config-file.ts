import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Config } from "../../edge/settings/config.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { FieldError, validate } from "../../shared/base/validate.ts";
import { aboutFile, InputError } from "./errors.ts";
import type { SavedModel } from "./model-file.ts";
import { readSavedModel } from "./model-file.ts";
import { TextFile } from "./text-file.ts";

const CONFIG_FILE = "splogsieve.json";

/** The settings in `path`; without one, those in this folder's splogsieve.json, or the defaults. */
export async function readConfig(path: string | undefined): Promise<Config> {
  if (path === undefined && !existsSync(CONFIG_FILE)) return validate(configSchema, {});
  const file = path ?? CONFIG_FILE;
  try {
    return validate(configSchema, JSON.parse((await TextFile.read(file)).text()));
  } catch (error) {
    if (error instanceof FieldError || error instanceof SyntaxError) throw new InputError(`${file}: ${error.message}.`);
    throw aboutFile(file, error);
  }
}

/** The other model files that the arms name, which lie beside the settings file. */
export function armModelPaths({ arms }: Config, configPath = "."): [name: string, path: string][] {
  return [...new Set(arms.flatMap(({ model }) => model ?? []))].map((name) => [
    name,
    resolve(dirname(configPath), name),
  ]);
}

export function armModels(config: Config, configPath?: string): Promise<[name: string, model: SavedModel][]> {
  return Promise.all(armModelPaths(config, configPath).map(async ([name, path]) => [name, await readSavedModel(path)]));
}
