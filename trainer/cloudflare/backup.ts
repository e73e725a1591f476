// D1 exports each row as one statement, and imports no statement of over 100 KB. So long texts are cut into parts here.
import { appendFileSync, createReadStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import split from "split2";
import { LIST_APPLIED, upgradeScript } from "../../edge/node/migrations.ts";
import type { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { InputError } from "../base/errors.ts";
import { temporaryFolder } from "../base/output.ts";
import { tablesOf, usableBackup } from "../server/backup-file.ts";
import { createDatabase, findDatabase, reachRemote, runFile } from "./database.ts";
import type { HostProject } from "./host-project.ts";
import { bindDatabase, databaseOf } from "./host-project.ts";
import type { Placement } from "./placement.ts";
import { wrangler } from "./wrangler.ts";

/** In characters of up to four bytes, with room for the rest of the statement. */
const MAX_LINE = 20_000;
const MAX_TEXT = 2000;
const START = "CREATE TABLE backup_parts (text INTEGER, place INTEGER, part TEXT, PRIMARY KEY (text, place));\n";
const END = "DROP TABLE backup_parts;\n";

/** Statements that store the same row, none of them long. */
function shortStatements(line: string): string {
  if (line.length <= MAX_LINE || !line.startsWith("INSERT")) return `${line}\n`;
  const parts: string[] = [];
  // Every other piece is inside quotes, and a doubled quote is an empty piece between two such.
  const pieces = line.split("'");
  let statement = pieces[0];
  for (let i = 1; i < pieces.length; i += 2) {
    let text = pieces[i];
    for (; pieces[i + 1] === "" && i + 2 < pieces.length; i += 2) text += `'${pieces[i + 2]}`;
    const quoted = (part: string): string => `'${part.replaceAll("'", "''")}'`;
    if (text.length > MAX_TEXT)
      for (const [place, part] of (text.match(new RegExp(`[^]{1,${MAX_LINE}}`, "gu")) ?? []).entries())
        parts.push(`INSERT INTO backup_parts VALUES (${i}, ${place}, ${quoted(part)});`);
    const joined = `(SELECT group_concat(part, '') FROM (SELECT part FROM backup_parts WHERE text = ${i} ORDER BY place))`;
    statement += (text.length > MAX_TEXT ? joined : quoted(text)) + pieces[i + 1];
  }
  return [...parts, statement, "DELETE FROM backup_parts;\n"].join("\n");
}

/** SQL that `wrangler d1 execute --file` restores into an empty database. */
export async function backUpCloudflare(project: HostProject): Promise<Buffer> {
  const { database_name, database_id = await findDatabase(database_name) } = databaseOf(project);
  if (!database_id) throw new InputError(`this account has no D1 database ${database_name}. Deploy first.`);
  const exported = join(temporaryFolder(), "database.sql");
  await wrangler(["d1", "export", ...reachRemote(project, { database_name, database_id }), "--output", exported]);
  const lines = [Buffer.from(START)];
  for await (const line of createReadStream(exported).pipe(split("\n")) as AsyncIterable<string>)
    lines.push(Buffer.from(shortStatements(line)));
  return Buffer.concat([...lines, Buffer.from(END)]);
}

function writeAsSql(driver: SqliteDriver, path: string): void {
  writeFileSync(path, `${LIST_APPLIED[0]};\n${upgradeScript([])}${START}`);
  for (const { name, columns } of tablesOf(driver)) {
    appendFileSync(path, `DELETE FROM ${name};\n`);
    const values = columns.map((column) => `quote(${column})`).join(" || ',' || ");
    for (const { row } of driver.iterate<{ row: string }>(`SELECT ${values} AS row FROM ${name}`))
      appendFileSync(path, shortStatements(`INSERT INTO ${name} (${columns}) VALUES (${row});`));
  }
  appendFileSync(path, END);
}

/** Fills a new database and names it in wrangler.toml, so the one in service is never touched. Gives its name. */
export async function restoreCloudflare(
  project: HostProject,
  path: string,
  erasures: Erasure[],
  placement: Placement,
): Promise<string> {
  const database_name = `${databaseOf(project).database_name.replace(/-\d{14}$/, "")}-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}`;
  const backup = await usableBackup(path);
  await backup.eraseAgain(erasures);
  const script = join(temporaryFolder(), "restore.sql");
  writeAsSql(backup.driver, script);
  const database = { database_name, database_id: await createDatabase(database_name, placement) };
  await runFile(reachRemote(project, database), script);
  await bindDatabase(project, database);
  return database_name;
}
