import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { compileKernels } from "./compile-kernels.js";
import { consoleAssets } from "./console-assets.js";

rmSync("dist", { recursive: true, force: true });
await compileKernels();

const common = { bundle: true, format: "esm", target: "es2023", outdir: "dist", logLevel: "warning", external: ["#*"] };

const define = await consoleAssets();
await build({
  ...common,
  entryPoints: { cli: "trainer/cli/main.ts", start: "trainer/cli/start.ts", thread: "trainer/cli/thread.ts" },
  platform: "node",
  packages: "external",
  splitting: true,
  define,
});
await build({
  ...common,
  entryPoints: { edge: "edge/index.ts", index: "shared/index.ts", client: "integrations/client/client.ts" },
  platform: "neutral",
  packages: "external",
  define,
});
cpSync("edge/store/schema.sql", "dist/schema.sql");
cpSync("edge/migrations", "dist/migrations", { recursive: true });
cpSync("templates", "dist/templates", { recursive: true });
cpSync("fixtures", "dist/templates/sample-data", { recursive: true });

execFileSync(process.execPath, ["dist/cli.js", "train", "fixtures", "--starter", "--out", "dist/starter.json"], {
  stdio: "pipe",
});

const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
for (const project of ["shared", "edge", "integrations/client"]) {
  const flags = "--noEmit false --noCheck --declaration --emitDeclarationOnly --rootDir . --outDir dist/types";
  execFileSync(process.execPath, [tsc, "-p", project, ...flags.split(" ")], { stdio: "inherit" });
}
chmodSync("dist/cli.js", 0o755);
