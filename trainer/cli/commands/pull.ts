import { Command } from "commander";
import { keysIn } from "../../../edge/settings/keys.ts";
import { tell } from "../../base/terminal.ts";
import { checkCorpusName } from "../../corpus/corpus-file.ts";
import { pull } from "../../server/pull.ts";
import { requireSecrets } from "../../server/secrets.ts";
import { address, corpusOption, examples, integer } from "../options.ts";

export const pullCommand: Command = new Command("pull")
  .description(
    "merge a running splogsieve's labels into the corpus, and apply each one's erasures to the other; needs SPLOGSIEVE_ADMIN_KEY",
  )
  .argument("<url>", "its address", address)
  .addOption(corpusOption())
  .option("--unlabelled-days <n>", "also take this many days of unlabelled posts", integer(0, 3650), 0)
  .addHelpText("after", examples("pull https://splogsieve.host.example --out corpus.jsonl"))
  .action(async (url: string, { out, unlabelledDays }: { out: string; unlabelledDays: number }) => {
    checkCorpusName(out);
    requireSecrets(["SPLOGSIEVE_ADMIN_KEY"]);
    tell((await pull({ url, keys: keysIn(process.env.SPLOGSIEVE_ADMIN_KEY) }, out, unlabelledDays, tell)).summary);
  });
