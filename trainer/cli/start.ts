// `npm start`: serves model.json, which is the starter until you train another.

import { copyFileSync, existsSync } from "node:fs";
import { Command } from "commander";
import { STARTER_MODEL } from "../base/package-files.ts";
import { tell } from "../base/terminal.ts";
import type { ServeFlags } from "./commands/serve.ts";
import { serve, takesServeOptions } from "./commands/serve.ts";
import { run } from "./run.ts";

const MODEL = "model.json";

const program = takesServeOptions(new Command("npm start --")).action(async (flags: ServeFlags) => {
  if (existsSync(MODEL)) tell(`Using ${MODEL}. Delete it to go back to the starter model.`);
  else copyFileSync(STARTER_MODEL, MODEL);
  await serve({ ...flags, model: MODEL });
});
await run(program);
