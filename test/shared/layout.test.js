import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/data.js";

test("no two types in the source share a name", () => {
  const names = ["shared", "edge", "trainer", "integrations"]
    .flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path}`))
    .filter((path) => path.endsWith(".ts"))
    .flatMap(
      (path) =>
        readFileSync(path, "utf8").match(/(?<=^(?:export )?(?:interface|type|(?:abstract )?class) )\w+/gm) ?? [],
    );
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});

test("the import check refuses a cycle, an import against the layout, and a folder outside it", () => {
  const importing = (path) => `import type { T } from "${path}";\nexport type U = T;\n`;
  const cwd = folderWith({
    "shared/text/a.ts": importing("./b.ts"),
    "shared/text/b.ts": importing("./a.ts"),
    "shared/post/up.ts": importing("../text/a.ts"),
    "shared/misc/new.ts": importing("../text/a.ts"),
    "edge/store/sql/log.ts": "export type T = 1;\n",
    "edge/node/server.ts": "export type T = 1;\n",
    "edge/app.ts": importing("./node/server.ts"),
    "edge/moderation/decide.ts": importing("../store/sql/log.ts"),
  });
  const command = [
    resolve("node_modules/dependency-cruiser/bin/dependency-cruise.mjs"),
    "--config",
    resolve(".dependency-cruiser.js"),
  ];
  const { status, stdout } = spawnSync(process.execPath, [...command, "shared", "edge"], { cwd, encoding: "utf8" });
  expect(status).toBe(5);
  for (const rule of [
    "no-cycle",
    "sql-stays-behind-the-store",
    "shared-post-imports-only-downward",
    "shared-folder-is-in-the-layout",
    "workerd-has-no-sqlite-file",
  ])
    expect(stdout).toContain(rule);
});
