import { copyFileSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { stateFolder } from "../server/state-folder.ts";

const KEPT = 5;

/** Copies a model that is about to be replaced to .splogsieve/models/ID.json, and deletes all but the latest few there. */
export function keepModel(path: string, id: string): void {
  const folder = join(stateFolder(), "models");
  mkdirSync(folder, { recursive: true });
  copyFileSync(path, join(folder, `${id}.json`));
  const kept = readdirSync(folder).map((name) => join(folder, name));
  for (const old of kept.sort((a, b) => statSync(b).ctimeMs - statSync(a).ctimeMs).slice(KEPT)) rmSync(old);
}
