// Backing up and restoring the server's database, whether or not it is running.
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { prepareOutput } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import { erasuresIn, tablesOf, usableBackup } from "./backup-file.ts";
import { aboutDatabase, DATABASE, isDamaged, openDatabase } from "./state-folder.ts";

/** As of one moment. Writers do not wait for it. */
async function copyTo(driver: SqliteDriver, path: string): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await prepareOutput(path);
  try {
    writeFileSync(partial, "", { mode: 0o600 });
    driver.all("VACUUM INTO ?", [partial]);
    const file = openSync(partial, "r+");
    fsyncSync(file);
    closeSync(file);
    renameSync(partial, path);
  } catch (error) {
    throw aboutDatabase(isDamaged(error) ? DATABASE : path, error);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** It is not migrated or taken over, since an earlier splogsieve may be serving it. */
export async function backUpServer(source: string, path: string): Promise<void> {
  const open = async (): Promise<SqliteDriver> => new SqliteDriver(source);
  await copyTo(await open().catch((error) => Promise.reject(aboutDatabase(source, error))), path);
}

/** A damaged one is set aside, and an empty one takes its place. */
async function soundDatabase(): Promise<SqliteDriver> {
  try {
    const driver = await openDatabase();
    if (driver.all<{ quick_check: string }>("PRAGMA quick_check(1)")[0].quick_check === "ok") return driver;
  } catch (error) {
    if (!isDamaged(error)) throw error;
  }
  for (const suffix of ["", "-wal", "-shm"])
    if (existsSync(DATABASE + suffix)) renameSync(DATABASE + suffix, `${DATABASE}.damaged${suffix}`);
  tell(`${DATABASE} was damaged, and is now ${DATABASE}.damaged. If the server is running, restart it.`);
  return openDatabase();
}

/** In one transaction, so that a running server sees the old rows or the new. It then reads them afresh. */
async function replaceRows(driver: SqliteDriver): Promise<void> {
  await driver.transaction(() => {
    driver.exec(`PRAGMA user_version = ${driver.pragma("user_version") + 1}`);
    for (const { name, columns } of tablesOf(driver))
      driver.exec(
        `DELETE FROM main.${name}; INSERT INTO main.${name} (${columns}) SELECT ${columns} FROM backup.${name}`,
      );
  });
}

/** Another site's database, restored by mistake, has erasures of names that mean other people here. */
function isBackupOfThis(driver: SqliteDriver): boolean {
  const inCommon = `SELECT 1 FROM main.decisions JOIN backup.decisions USING (id)
    UNION ALL SELECT 1 FROM main.labels JOIN backup.labels USING (seq, action)
    UNION ALL SELECT 1 FROM main.erased_posts JOIN backup.labels USING (post_key)
    UNION ALL SELECT 1 FROM main.erased_posts JOIN backup.decisions USING (post_key)`;
  return driver.all(`${inCommon} LIMIT 1`).length > 0;
}

/** Erasures that were made since the backup stay in force: those of the database that it replaces, and `known`. */
export async function restoreServer(path: string, known: Erasure[]): Promise<void> {
  // A file that is no backup is refused before anything changes.
  const backup = await usableBackup(path);
  try {
    const driver = await soundDatabase();
    driver.all("ATTACH ? AS backup", [backup.path]);
    await backup.eraseAgain([...known, ...(isBackupOfThis(driver) ? await erasuresIn(driver) : [])]);
    if (
      driver.all("SELECT 1 FROM labels UNION ALL SELECT 1 FROM rules UNION ALL SELECT 1 FROM decisions LIMIT 1")
        .length > 0
    ) {
      const kept = `exports/before-restore-${new Date().toISOString().replace(/\D/g, "")}.sqlite`;
      await copyTo(driver, kept);
      tell(`What this replaces is kept in ${kept}. Delete that once you are sure.`);
    }
    await replaceRows(driver);
    await new SqliteDriver(DATABASE).wipeDeleted();
  } catch (error) {
    throw aboutDatabase(DATABASE, error);
  }
}
