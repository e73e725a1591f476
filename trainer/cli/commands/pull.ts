import { Command } from "commander";
import { keysIn } from "../../../edge/settings/keys.ts";
import { tell } from "../../base/terminal.ts";
import { fetchExport } from "../../cloudflare/pull.ts";
import { requireSecrets } from "../../cloudflare/secrets.ts";
import { addToCorpus, checkCorpusName } from "../../corpus/corpus-file.ts";
import { address, corpusOption, examples, integer } from "../options.ts";

export const pullCommand: Command = new Command("pull")
  .description("merge a running Worker's labels into the corpus, and apply its erasures; needs SPLOGSIEVE_ADMIN_KEY")
  .argument("<url>", "the Worker's address", address)
  .addOption(corpusOption())
  .option("--unlabelled-days <n>", "also take this many days of unlabelled posts", integer(0, 3650), 0)
  .addHelpText("after", examples("pull https://splogsieve.host.example --out corpus.jsonl"))
  .action(async (url: string, { out, unlabelledDays }: { out: string; unlabelledDays: number }) => {
    checkCorpusName(out);
    requireSecrets(["SPLOGSIEVE_ADMIN_KEY"]);
    tell(
      await addToCorpus(out, await fetchExport(url, keysIn(process.env.SPLOGSIEVE_ADMIN_KEY), unlabelledDays), tell),
    );
  });
