import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../edge/settings/config.ts";
import type { SavedModel } from "../base/model-file.ts";
import { temporaryFolder } from "../base/output.ts";
import { builtFile } from "../base/package-files.ts";
import type { LocalKey } from "../server/local-keys.ts";
import { envFileText } from "../server/local-keys.ts";
import { webhookSecretFor } from "../server/secrets.ts";
import { COMPATIBILITY_DATE } from "./wrangler.ts";

/** A Worker project around copies of the models, so that training a new one cannot disturb it. It lasts as long as the process. */
export function writeProject(
  model: SavedModel,
  others: [string, SavedModel][],
  config: Config,
  keys: LocalKey[],
): string {
  const folder = temporaryFolder();
  const worker = [
    `import { createWorker } from ${JSON.stringify(builtFile("edge.js"))};`,
    'import model from "./model.json";',
    ...others.map((_, i) => `import model${i} from "./model${i}.json";`),
    `const models = { ${others.map(([name], i) => `[${JSON.stringify(name)}]: model${i}`)} };`,
    `export default createWorker({ model, models, config: ${JSON.stringify(config)} });`,
  ];
  const wrangler = {
    name: "splogsieve",
    main: "worker.js",
    compatibility_date: COMPATIBILITY_DATE,
    send_metrics: false,
    d1_databases: [
      {
        binding: "DB",
        database_name: "splogsieve",
        database_id: "local",
      },
    ],
  };
  const files = {
    "model.json": model.text,
    ...Object.fromEntries(others.map(([, { text }], i) => [`model${i}.json`, text])),
    "worker.js": worker.join("\n"),
    "wrangler.json": JSON.stringify(wrangler),
    ".dev.vars": envFileText([...keys, ...webhookSecretFor(config).map(([name, value]) => ({ name, value }))]),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}
