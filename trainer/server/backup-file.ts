// Reading a backup of either runtime, from any release: a SQLite file, or the SQL that D1 exports.
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import split from "split2";
import { eraseAgain } from "../../edge/moderation/erase.ts";
import { LiveCopy } from "../../edge/moderation/live/live-copy.ts";
import { migrate, NewerDatabase } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { createStore } from "../../edge/store/store.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { temporaryFolder } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import { inBatches } from "./erasure-batches.ts";

const SQLITE_FILE = "SQLite format 3\0";
const CHARACTERS_AT_ONCE = 200_000;

/** With `sqlite_sequence` last, since filling the others writes to it. */
export function tablesOf(driver: SqliteDriver): { name: string; columns: string[] }[] {
  const rows = driver.all<{ name: string; columns: string }>(
    `SELECT name, (SELECT json_group_array(name) FROM pragma_table_info(own.name, 'main')) AS columns FROM main.sqlite_schema AS own
     WHERE type = 'table' AND name NOT GLOB '_cf_*' AND name != 'd1_migrations' ORDER BY name = 'sqlite_sequence'`,
  );
  return rows.map(({ name, columns }) => ({ name, columns: JSON.parse(columns) }));
}

export async function erasuresIn(driver: SqliteDriver): Promise<Erasure[]> {
  const store = createStore(driver);
  const erasures: Erasure[] = [];
  for (let after: string | undefined = "e:"; after?.startsWith("e:"); ) {
    const page = await store.exportPage({ after, limit: 1000, unlabelledDays: 0 });
    erasures.push(...page.lines.map((line) => JSON.parse(line)).filter((line) => "erased" in line));
    after = page.after;
  }
  return erasures;
}

/** In an export each row is one line, so a long one can be run a stretch at a time. */
async function runExport(driver: SqliteDriver, path: string): Promise<void> {
  let script = "BEGIN;";
  for await (const line of createReadStream(path).pipe(split()) as AsyncIterable<string>) {
    if (script.length > CHARACTERS_AT_ONCE && line.startsWith('INSERT INTO "')) {
      driver.exec(script);
      script = "";
    }
    script += `${line}\n`;
  }
  driver.exec(`${script}\n;COMMIT`);
}

export interface Backup {
  /** Of a private copy that has today's schema. */
  path: string;
  driver: SqliteDriver;
  eraseAgain(erasures: Erasure[]): Promise<void>;
}

export async function usableBackup(given: string): Promise<Backup> {
  const path = join(temporaryFolder(), "backup.sqlite");
  const start = await buffer(createReadStream(given, { end: SQLITE_FILE.length - 1 })).catch((error) =>
    Promise.reject(aboutFile(given, error)),
  );
  let driver: SqliteDriver;
  try {
    const isFile = start.toString("latin1") === SQLITE_FILE;
    if (isFile) SqliteDriver.copy(given, path);
    driver = new SqliteDriver(path);
    if (!isFile) await runExport(driver, given);
    driver.all("SELECT 1 FROM d1_migrations, decisions, labels LIMIT 1");
    if (tablesOf(driver).some(({ name }) => name === "backup_parts")) throw new Error("its end is missing");
    await migrate(driver);
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(
      error instanceof NewerDatabase
        ? `${given}: ${message}.`
        : `${given}: this is not a whole backup (${message.slice(0, 100)}). Give a file that \`splogsieve backup\` wrote.`,
    );
  }
  const store = createStore(driver);
  const team = (await store.listModerators()).map(({ name }) => name);
  if (team.length > 0)
    tell(`The backup has these moderators' keys, also any that were revoked since: ${team.join(", ")}.`);
  return {
    path,
    driver,
    async eraseAgain(erasures) {
      const live = new LiveCopy();
      let posts = 0;
      for (const batch of inBatches(erasures)) {
        const { decisions, labels } = await eraseAgain(store, live, batch);
        posts += decisions + labels;
      }
      if (posts > 0) tell(`Erased ${posts} logged posts and labels again, which the backup still had.`);
    },
  };
}
