import { build } from "esbuild";

async function inlined(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    target: "es2023",
    minify: true,
    write: false,
  });
  return JSON.stringify(outputFiles[0].text);
}

/** The constants that edge/http/routes/console.ts declares, for esbuild's `define`. */
export const consoleAssets = async () => ({
  CONSOLE_SCRIPT: await inlined("edge/console/main.tsx"),
  CONSOLE_STYLE: await inlined("edge/console/styles/index.css"),
});
