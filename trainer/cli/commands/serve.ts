import { Command } from "commander";
import { serve } from "../../cloudflare/serve.ts";
import { configOption, examples, modelOption, portOption } from "../options.ts";

export const serveCommand: Command = new Command("serve")
  .description("run the Worker on local workerd")
  .addOption(modelOption())
  .addOption(portOption())
  .addOption(configOption())
  .addHelpText("after", examples("serve --model model.json --port 8787", "serve --config challenger-test.json"))
  .action(({ model, port, config }: { model: string; port: number; config?: string }) => serve(model, port, config));
