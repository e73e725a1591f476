import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { aboutFile } from "../../base/errors.ts";
import { STARTER_MODEL, TEMPLATES, VERSION } from "../../base/package-files.ts";
import { tell } from "../../base/terminal.ts";
import { examples } from "../options.ts";

/** Templates avoid names with a leading dot, which npm drops or acts on. */
const FILES = {
  "splogsieve.json": "splogsieve.json",
  "worker.js": "worker.js",
  "wrangler.toml": "wrangler.toml",
  "splogsieve.service": "splogsieve.service",
  Dockerfile: "Dockerfile",
  ".dockerignore": "dockerignore",
  ".github/workflows/retrain.yml": "retrain.yml",
};

const NEXT = `
The starter model holds what looks bad, learns from each label, and blocks what your labels or rules back:
  npx splogsieve serve              on this machine; splogsieve.service and Dockerfile start with how to keep it running
  npx splogsieve deploy --dry-run   on Cloudflare

Once you have labelled posts, import them. .github/workflows/retrain.yml starts with what the nightly deploy needs.`;

function scaffold(folder: string): void {
  const template = (name: string): string => readFileSync(join(TEMPLATES, name), "utf8");
  const manifest = { private: true, type: "module", dependencies: { splogsieve: `^${VERSION}` } };
  const files = [
    ["package.json", `${JSON.stringify(manifest, null, 2)}\n`],
    ["model.json", readFileSync(STARTER_MODEL, "utf8")],
    ...Object.entries(FILES).map(([path, name]) => [path, template(name)]),
    ...readdirSync(join(TEMPLATES, "sample-data")).map((name) => [
      `sample-data/${name}`,
      template(`sample-data/${name}`),
    ]),
  ];
  for (const [name, text] of files) {
    const path = join(folder, name);
    const exists = existsSync(path);
    mkdirSync(dirname(path), { recursive: true });
    if (!exists) writeFileSync(path, text);
    tell(`${exists ? "kept " : "wrote"} ${path}`);
  }
  const ignore = join(folder, ".gitignore");
  const ignored = existsSync(ignore) ? readFileSync(ignore, "utf8").split(/\r?\n/) : [""];
  const missing = template("gitignore")
    .split("\n")
    .filter((line) => line && !ignored.includes(line));
  if (missing.length > 0) appendFileSync(ignore, `${ignored.at(-1) ? "\n" : ""}${missing.join("\n")}\n`);
}

export const initCommand: Command = new Command("init")
  .description(
    "set up a host's project: settings, a starter model, sample data, a systemd unit, a Dockerfile, a Worker and a nightly workflow; existing files are kept",
  )
  .argument("[folder]", "where", ".")
  .addHelpText("after", examples("init"))
  .action((folder: string) => {
    try {
      scaffold(folder);
    } catch (error) {
      throw aboutFile(folder, error);
    }
    tell(NEXT);
  });
