// `npm start`: serves model.json, which is the starter until you train another.

import { copyFileSync, existsSync } from "node:fs";
import { Command } from "commander";
import { STARTER_MODEL } from "../base/package-files.ts";
import { tell } from "../base/terminal.ts";
import { serve } from "../cloudflare/serve.ts";
import { portOption } from "./options.ts";
import { run } from "./run.ts";

const MODEL = "model.json";

const program = new Command("npm start --").addOption(portOption()).action(async ({ port }: { port: number }) => {
  if (existsSync(MODEL)) tell(`Using ${MODEL}. Delete it to go back to the starter model.`);
  else copyFileSync(STARTER_MODEL, MODEL);
  await serve(MODEL, port);
});
await run(program);
