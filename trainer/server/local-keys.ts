import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { KeyName } from "../../edge/settings/keys.ts";
import { KEY_NAMES, keysIn } from "../../edge/settings/keys.ts";
import { InputError } from "../base/errors.ts";

/** WordPress takes only keys of 12 hex digits. */
const KEY_BYTES: Record<KeyName, number> = {
  SPLOGSIEVE_API_KEY: 16,
  SPLOGSIEVE_ADMIN_KEY: 16,
  SPLOGSIEVE_AKISMET_KEY: 6,
};

export interface LocalKey {
  name: KeyName;
  value: string;
  fromEnvironment: boolean;
}

export function envFileText(keys: { name: string; value: string }[]): string {
  return keys.map(({ name, value }) => `${name}='${value}'\n`).join("");
}

/** Keys from the environment, or else ones made here and kept in `folder`, so that they outlast a restart. */
export function localKeys(folder: string): LocalKey[] {
  const path = join(folder, "keys.env");
  const kept = (existsSync(path) ? parseEnv(readFileSync(path, "utf8")) : {}) as Record<string, string | undefined>;
  const made = KEY_NAMES.map((name) => ({ name, value: kept[name] || randomBytes(KEY_BYTES[name]).toString("hex") }));
  // Left alone once it is whole, since a full disk would empty it.
  if (made.some(({ name }) => !kept[name])) writeFileSync(path, envFileText(made), { mode: 0o600 });
  return made.map(({ name, value }) => {
    const given = keysIn(process.env[name]).join();
    if (given && !/^[!-&(-~]+$/.test(given))
      throw new InputError(`${name} must be ASCII, with no apostrophes. Choose another key.`);
    return { name, value: given || value, fromEnvironment: Boolean(given) };
  });
}
