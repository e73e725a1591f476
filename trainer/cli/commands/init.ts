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
  npx splogsieve serve --retrain    on this machine; splogsieve.service and Dockerfile start with how to keep it running
  npx splogsieve deploy --dry-run   on Cloudflare

If you have moderated posts, import them and train. On Cloudflare, .github/workflows/retrain.yml retrains each night.`;

const TRUSTING = { trustAkismetHam: true };

function scaffold(folder: string, isSingleSite: boolean): void {
  const template = (name: string): string => readFileSync(join(TEMPLATES, name), "utf8");
  const settings = join(folder, "splogsieve.json");
  if (isSingleSite && existsSync(settings) && !/"trustAkismetHam":\s*true/.test(readFileSync(settings, "utf8")))
    tell(`${settings} is there already. Add "trustAkismetHam": true to it, so that your own clicks teach the filter.`);
  const trusting = `${JSON.stringify({ ...JSON.parse(template("splogsieve.json")), ...TRUSTING }, null, 2)}\n`;
  const manifest = { private: true, type: "module", dependencies: { splogsieve: `^${VERSION}` } };
  const files = [
    ["package.json", `${JSON.stringify(manifest, null, 2)}\n`],
    ["model.json", readFileSync(STARTER_MODEL, "utf8")],
    ...Object.entries(FILES).map(([path, name]) => [
      path,
      isSingleSite && path === "splogsieve.json" ? trusting : template(name),
    ]),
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
  .option("--single-site", "for one blog's owner: trust the Spam and Not spam clicks that its Akismet plugin sends")
  .addHelpText("after", examples("init", "init --single-site"))
  .action((folder: string, { singleSite = false }: { singleSite?: boolean }) => {
    try {
      scaffold(folder, singleSite);
    } catch (error) {
      throw aboutFile(folder, error);
    }
    tell(NEXT);
  });
