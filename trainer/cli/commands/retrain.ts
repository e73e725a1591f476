import { Command, Option } from "commander";
import { keysIn } from "../../../edge/settings/keys.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import { checkCorpusName } from "../../corpus/corpus-file.ts";
import { keepModel } from "../../retrain/kept-models.ts";
import type { RetrainOptions } from "../../retrain/retrain.ts";
import { retrain } from "../../retrain/retrain.ts";
import { requireSecrets } from "../../server/secrets.ts";
import { address, examples, falsePositiveRateOption, threadsOption } from "../options.ts";

export const retrainCommand: Command = new Command("retrain")
  .description(
    "pull, train, and replace the model if the new one does no worse than what was served; exits with 1 if it stays",
  )
  .argument("<url>", "the running splogsieve's address; needs SPLOGSIEVE_ADMIN_KEY", address)
  .addOption(
    new Option("--corpus <file>", "the corpus, .jsonl or .jsonl.gz; a missing one is empty").default("corpus.jsonl"),
  )
  .addOption(new Option("-m, --model <file>", "the model that is being served").default("model.json"))
  .addOption(falsePositiveRateOption())
  .addOption(threadsOption())
  .addHelpText("after", examples("retrain http://127.0.0.1:8787 --corpus corpus.jsonl --model model.json"))
  .action(async (url: string, flags: Pick<RetrainOptions, "corpus" | "model" | "threads" | "falsePositiveRate">) => {
    checkCorpusName(flags.corpus);
    requireSecrets(["SPLOGSIEVE_ADMIN_KEY"]);
    const { replaced, text } = await retrain(
      { url, keys: keysIn(process.env.SPLOGSIEVE_ADMIN_KEY) },
      { ...flags, now: Date.now(), tell, progress: progressBars, keep: (id) => keepModel(flags.model, id) },
    );
    await printLine(text);
    process.exitCode = replaced ? 0 : 1;
  });
