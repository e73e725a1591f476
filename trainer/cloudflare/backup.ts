// D1 exports each row as one statement, and imports no statement of over 100 KB. So long texts are cut into parts here.
import { createReadStream } from "node:fs";
import { join } from "node:path";
import split from "split2";
import { temporaryFolder } from "../base/output.ts";
import { wrangler } from "./wrangler.ts";

/** In characters of up to four bytes, with room for the rest of the statement. */
const MAX_LINE = 20_000;
const MAX_TEXT = 2000;
const PARTS = "CREATE TABLE backup_parts (text INTEGER, place INTEGER, part TEXT, PRIMARY KEY (text, place));";

/** Statements that store the same row, none of them long. */
function shortStatements(line: string): string[] {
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
  return [...parts, statement, "DELETE FROM backup_parts;"];
}

/** SQL that `wrangler d1 execute --file` restores into an empty database. */
export async function backUp(database: string): Promise<Buffer> {
  const exported = join(temporaryFolder(), "database.sql");
  await wrangler(["d1", "export", database, "--remote", "--output", exported]);
  const lines = [Buffer.from(`${PARTS}\n`)];
  for await (const line of createReadStream(exported).pipe(split("\n")) as AsyncIterable<string>)
    lines.push(
      Buffer.from(`${line.length > MAX_LINE && line.startsWith("INSERT") ? shortStatements(line).join("\n") : line}\n`),
    );
  return Buffer.concat([...lines, Buffer.from("DROP TABLE backup_parts;\n")]);
}
