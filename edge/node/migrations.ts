// Which SQL brings a database up to date. It is recorded as wrangler records it, so either can take over from the other.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { SqliteDriver } from "./sqlite-driver.ts";

const SCHEMA = createRequire(import.meta.url).resolve("#dist/schema.sql");
const FOLDER = join(dirname(SCHEMA), "migrations");

export const MIGRATION_NAMES: string[] = readdirSync(FOLDER).sort();

/** Two statements, of which the second gives the names of those that were applied. */
export const LIST_APPLIED = [
  "CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)",
  "SELECT name FROM d1_migrations",
] as const;

export class NewerDatabase extends Error {}

/** Empty if there is nothing to do. It has no comments and no CR, on which Cloudflare's reader of SQL has failed. */
export function upgradeScript(applied: string[]): string {
  const unknown = applied.find((name) => !MIGRATION_NAMES.includes(name) && name > (MIGRATION_NAMES.at(-1) as string));
  if (unknown) throw new NewerDatabase(`it has the migration ${unknown} of a later splogsieve. Update splogsieve`);
  const pending = MIGRATION_NAMES.filter((name) => !applied.includes(name));
  const files = applied.length === 0 ? [SCHEMA] : pending.map((name) => join(FOLDER, name));
  return [
    ...files.map((path) => readFileSync(path, "utf8").replace(/\r|^[ \t]*--.*/gm, "")),
    ...pending.map((name) => `INSERT INTO d1_migrations (name) VALUES ('${name}');\n`),
  ].join("");
}

export function migrate(driver: SqliteDriver): Promise<void> {
  return driver.transaction(() => {
    const [, applied] = LIST_APPLIED.map((sql) => driver.all<{ name: string }>(sql));
    driver.exec(upgradeScript(applied.map(({ name }) => name)));
  });
}
