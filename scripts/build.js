import { chmodSync, rmSync } from "node:fs";
import asc from "assemblyscript/asc";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const { error, stderr } = await asc.main(
  (
    "trainer/lda/assembly/sweep.ts --outFile dist/sweep.wasm -O3 --runtime stub --noAssert --enable simd,threads " +
    "--importMemory --sharedMemory --initialMemory 1 --maximumMemory 32768"
  ).split(" "),
);
if (error) throw new Error(stderr.toString());

const common = { bundle: true, format: "esm", target: "es2023", outdir: "dist", logLevel: "warning" };
await build({
  ...common,
  entryPoints: { cli: "trainer/cli.ts", start: "trainer/start.ts", thread: "trainer/threads/thread.ts" },
  platform: "node",
  packages: "external",
  external: ["#*"],
  splitting: true,
});
await build({ ...common, entryPoints: { edge: "edge/index.ts" }, platform: "neutral", packages: "external" });
chmodSync("dist/cli.js", 0o755);
