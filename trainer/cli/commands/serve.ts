import { Command, Option } from "commander";
import { InputError } from "../../base/errors.ts";
import { serveOnWorkerd } from "../../cloudflare/serve.ts";
import { checkCorpusName } from "../../corpus/corpus-file.ts";
import type { ServeOptions } from "../../server/serve.ts";
import { serveOnNode } from "../../server/serve.ts";
import { configOption, examples, integer, modelOption } from "../options.ts";

const RUNTIMES = { node: serveOnNode, workerd: serveOnWorkerd };

export interface ServeFlags extends ServeOptions {
  runtime: keyof typeof RUNTIMES;
}

export function serve({ runtime, ...options }: ServeFlags): Promise<void> {
  checkCorpusName(options.corpus);
  if (options.retrain && runtime !== "node")
    throw new InputError(
      "--retrain needs the Node server, since a Worker cannot take up a new model. Leave out --runtime.",
    );
  return RUNTIMES[runtime](options);
}

export function takesServeOptions(command: Command): Command {
  return command
    .option("--host <address>", "the address to listen on; 0.0.0.0 is all of this machine's", "127.0.0.1")
    .addOption(new Option("-p, --port <n>", "the port").argParser(integer(1, 65535)).default(8787))
    .addOption(
      new Option("--runtime <name>", "one Node process, or the real Worker on local workerd")
        .choices(Object.keys(RUNTIMES))
        .default("node"),
    )
    .option("--retrain", "run `retrain` each night at 3, and take up the model if it passes")
    .option("--corpus <file>", "the corpus for that", "corpus.jsonl");
}

export const serveCommand: Command = takesServeOptions(new Command("serve").addOption(modelOption()))
  .description("run the filter, with its database in .splogsieve/; it takes up a replaced model file by itself")
  .addOption(configOption())
  .addHelpText("after", examples("serve --model model.json --port 8787", "serve --retrain", "serve --runtime workerd"))
  .action(serve);
