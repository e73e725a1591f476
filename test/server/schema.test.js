import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MIGRATION_NAMES, migrate, upgradeScript } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";

/** Every definition, but for comments, spacing, quotes and the order of a table's columns. */
function definitionsIn(driver) {
  const rows = driver.all(
    "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name != 'd1_migrations' ORDER BY name",
  );
  return rows.map(({ sql }) => {
    const plain = sql.replace(/--.*|"/g, "").replace(/\s+/g, " ");
    const [, head, body, tail] = /^(CREATE TABLE \w+) ?\((.*)\)([^)]*)$/.exec(plain) ?? [];
    return head
      ? [
          head,
          ...body
            .split(/,(?![^(]*\))/)
            .map((part) => part.trim())
            .sort(),
          tail,
        ]
      : plain;
  });
}

test("a new database has the schema that the migrations give", async () => {
  const [made, migrated] = [1, 2].map(() => new SqliteDriver(":memory:"));
  await migrate(made);
  for (const name of MIGRATION_NAMES) migrated.exec(readFileSync(`edge/migrations/${name}`, "utf8"));
  expect(definitionsIn(made)).toEqual(definitionsIn(migrated));
  expect(made.all("SELECT DISTINCT type FROM sqlite_schema ORDER BY 1")).toEqual([
    { type: "index" },
    { type: "table" },
  ]);
});

test("docs/architecture.md names every table", () => {
  const tables = [...readFileSync("edge/store/schema.sql", "utf8").matchAll(/CREATE TABLE (\w+)/g)].map(
    ([, name]) => name,
  );
  const page = readFileSync("docs/architecture.md", "utf8");
  expect([tables.length > 10, tables.filter((name) => !page.includes(`\`${name}\``))]).toEqual([true, []]);
});

test("an upgrade has only what is missing, and a later release's database is refused", () => {
  expect(upgradeScript(MIGRATION_NAMES)).toBe("");
  expect(upgradeScript(MIGRATION_NAMES.slice(0, 7))).not.toMatch(/--|\r|CREATE TRIGGER|0007/);
  expect(() => upgradeScript([...MIGRATION_NAMES, "9999_later.sql"])).toThrow(/9999_later.sql of a later splogsieve/);
});
