// Where `serve` keeps its keys and its database.
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { migrate, NewerDatabase } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { tell } from "../base/terminal.ts";

const FOLDER = ".splogsieve";
export const DATABASE: string = join(FOLDER, "splogsieve.sqlite");
/** Where workerd keeps a database, beside a file of its own. */
const WORKERD_FOLDER = join(FOLDER, "v3/d1/miniflare-D1DatabaseObject");

/** Made if need be, and private to this user. */
export function stateFolder(): string {
  const folder = resolve(FOLDER);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
  } catch (error) {
    throw aboutFile(folder, error);
  }
  return folder;
}

function workerdDatabase(): string | undefined {
  const name =
    existsSync(WORKERD_FOLDER) && readdirSync(WORKERD_FOLDER).find((one) => /^[0-9a-f]{64}\.sqlite$/.test(one));
  return name ? join(WORKERD_FOLDER, name) : undefined;
}

/** The server's, or the one that it would take over. */
export const databaseFile = (): string | undefined => (existsSync(DATABASE) ? DATABASE : workerdDatabase());

export const hasDatabase = (): boolean => databaseFile() !== undefined;

export const isDamaged = (error: unknown): boolean =>
  /^SQLITE_(?:CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? "");

/** Says what is wrong with a database in the user's terms. */
export function aboutDatabase(path: string, error: unknown): unknown {
  const { code = "", message } = error as Error & { code?: string };
  if (error instanceof NewerDatabase) return new InputError(`${path}: ${message}.`);
  if (isDamaged(error))
    return new InputError(`${path}: the database is damaged. Put a backup in its place with \`splogsieve restore\`.`);
  if (code.startsWith("SQLITE_"))
    return new InputError(`${path}: ${message}. Check that the disk has room, and that you may write there.`);
  return aboutFile(path, error);
}

/** The file is moved, since a copy would keep what is erased later. */
function takeOver(path: string): void {
  const old = new SqliteDriver(path);
  try {
    // Leaving the write-ahead log needs the file to ourselves. VACUUM clears what workerd deleted and did not overwrite.
    old.exec("PRAGMA journal_mode = DELETE; DROP TABLE IF EXISTS _cf_METADATA; VACUUM");
  } catch (error) {
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    throw new InputError(`${path}: an earlier \`serve\` is still using this database. Stop it first.`);
  } finally {
    old.close();
  }
  chmodSync(path, 0o600);
  renameSync(path, DATABASE);
  rmSync(WORKERD_FOLDER, { recursive: true });
  tell(`Took over the database that workerd left in ${FOLDER}. It is now ${DATABASE}.`);
}

/** The server's database, made, taken over or migrated if need be. */
export async function openDatabase(): Promise<SqliteDriver> {
  stateFolder();
  const old = existsSync(DATABASE) ? undefined : workerdDatabase();
  if (old) takeOver(old);
  writeFileSync(DATABASE, "", { flag: "a", mode: 0o600 });
  const driver = new SqliteDriver(DATABASE);
  await migrate(driver);
  return driver;
}
