import { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { replaceFile } from "../../base/output.ts";
import { tell } from "../../base/terminal.ts";
import { backUp } from "../../cloudflare/backup.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import { CREDENTIALS, requireSecrets } from "../../cloudflare/secrets.ts";
import { examples } from "../options.ts";
import { checkOutput } from "../outputs.ts";

export const backupCommand: Command = new Command("backup")
  .description("write the deployed Worker's database as SQL that D1 can restore")
  .option("-o, --out <file>", "where it goes", "exports/database.sql")
  .addHelpText("after", examples("backup --out exports/database.sql"))
  .action(async ({ out }: { out: string }) => {
    const { database } = readProject();
    if (!database) throw new InputError("wrangler.toml: no database is bound as DB, so there is nothing to back up.");
    requireSecrets(CREDENTIALS);
    await checkOutput(out, "backup", "--out", []);
    const sql = await backUp(database.database_name);
    await replaceFile(out, () => sql);
    tell(`Wrote ${out}. It holds your writers' words, so keep it private.`);
  });
