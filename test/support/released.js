// The folder .splogsieve as each release left it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { LIST_APPLIED } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { folderWith } from "./data.js";

export const PLACES = {
  node: "splogsieve.sqlite",
  workerd: "v3/d1/miniflare-D1DatabaseObject/2b35d4d42e3c9f6b5ad5b5579a7b1470c66e69f6b33a31e3f5a0095cc6d18656.sqlite",
};

export const unpacked = (name) => gunzipSync(readFileSync(`test/formats/${name}.gz`));

/** Release 2 exported an unconfirmed "Spam" as a label. */
export const exportedBy2 = () =>
  JSON.parse(unpacked("answers-2.json")).exported.map(({ label, ...line }) =>
    label ? { ...line, [line.history.at(-1).via === "reported" ? "proposedLabel" : "label"]: label } : line,
  );

const WRITERS = {
  1(path, rows = readFileSync("test/formats/database-1.sql", "utf8")) {
    const driver = new SqliteDriver(path);
    driver.exec(`${readFileSync("edge/migrations/0001_create.sql", "utf8")} ${rows}; ${LIST_APPLIED[0]};
      INSERT INTO d1_migrations (name) VALUES ('0001_create.sql'); PRAGMA journal_mode = DELETE`);
    driver.close();
  },
  // Workerd's own file, with all of its rows still in the write-ahead log.
  2(path) {
    for (const suffix of ["", "-wal"]) writeFileSync(path + suffix, unpacked(`database-2.sqlite${suffix}`));
  },
};

/** A folder whose .splogsieve has that release's database, in the place where `runtime` looks. */
export function releasedState(release, runtime, rows) {
  const cwd = folderWith();
  const folder = join(cwd, ".splogsieve");
  const path = join(folder, PLACES[runtime]);
  mkdirSync(dirname(path), { recursive: true });
  WRITERS[release](path, rows);
  return { cwd, folder, path };
}
