import { Command, Option } from "commander";
import { serve } from "../local/serve.ts";
import { examples, integer, modelOption } from "./options.ts";

export const portOption = (): Option =>
  new Option("-p, --port <n>", "the port on 127.0.0.1").argParser(integer(1, 65535)).default(8787);

export const serveCommand: Command = new Command("serve")
  .description("run the Worker on local workerd")
  .addOption(modelOption())
  .addOption(portOption())
  .option("-c, --config <file>", "the Worker's settings (default: splogsieve.json, if there is one)")
  .addHelpText("after", examples("serve --model model.json --port 8787", "serve --config challenger-test.json"))
  .action(({ model, port, config }: { model: string; port: number; config?: string }) => serve(model, port, config));
