import { existsSync } from "node:fs";
import { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { tell } from "../../base/terminal.ts";
import { restoreCloudflare } from "../../cloudflare/backup.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import type { Placement } from "../../cloudflare/placement.ts";
import { readCorpus } from "../../corpus/read.ts";
import { restoreServer } from "../../server/backup.ts";
import { CREDENTIALS, requireSecrets } from "../../server/secrets.ts";
import { DATABASE, hasDatabase } from "../../server/state-folder.ts";
import type { DatabaseChoice } from "../database-choice.ts";
import { choosesDatabase, isRemote, mayMeanRemote } from "../database-choice.ts";
import { examples, takesPlacement } from "../options.ts";

const USUAL_CORPORA = ["corpus.jsonl", "corpus.jsonl.gz"];

export const restoreCommand: Command = takesPlacement(choosesDatabase(new Command("restore")))
  .description("put a backup from either runtime in the database's place, without the writers who were erased since")
  .argument("<backup>", "a file that `backup` wrote")
  .option("--corpus <file>", `a corpus whose erasures to apply (default: ${USUAL_CORPORA.join(" and ")}, if there)`)
  .addHelpText("after", examples("restore exports/database.sqlite", "restore exports/database.sql --remote"))
  .action(async (path: string, flags: DatabaseChoice & Placement & { corpus?: string }) => {
    if (!flags.local && !flags.remote && mayMeanRemote() && hasDatabase())
      throw new InputError(
        "this folder has a database, and a token for Cloudflare is set. Choose with --local or --remote.",
      );
    const corpora = flags.corpus ? [flags.corpus] : USUAL_CORPORA.filter((name) => existsSync(name));
    const erasures = corpora.length > 0 ? (await readCorpus(corpora)).erasures : [];
    if (isRemote(flags)) {
      requireSecrets(CREDENTIALS);
      const name = await restoreCloudflare(readProject(), path, erasures, flags);
      tell(
        `Restored ${path} into ${name}, which wrangler.toml now names. Commit that, and run \`splogsieve deploy\` to use it.`,
      );
      tell("The earlier database is untouched. Delete it once you are sure.");
    } else {
      await restoreServer(path, erasures);
      tell(`Restored ${path} into ${DATABASE}.`);
    }
    if (corpora.length === 0)
      tell("If you keep a corpus elsewhere, the next `pull` applies the erasures that it knows.");
  });
