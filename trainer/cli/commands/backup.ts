import { Command } from "commander";
import { replaceFile } from "../../base/output.ts";
import { tell } from "../../base/terminal.ts";
import { backUpCloudflare } from "../../cloudflare/backup.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import { backUpServer } from "../../server/backup.ts";
import { CREDENTIALS, requireSecrets } from "../../server/secrets.ts";
import type { DatabaseChoice } from "../database-choice.ts";
import { choosesDatabase, isRemote, localDatabase } from "../database-choice.ts";
import { examples } from "../options.ts";
import { checkOutput } from "../outputs.ts";

export const backupCommand: Command = choosesDatabase(new Command("backup"))
  .description(
    "copy the database while it is in use: Cloudflare's if CLOUDFLARE_API_TOKEN is set, or else this folder's",
  )
  .option(
    "-o, --out <file>",
    "where it goes (default: exports/database.sqlite, or from Cloudflare exports/database.sql)",
  )
  .addHelpText("after", examples("backup", "backup --remote --out exports/monday.sql"))
  .action(async (flags: DatabaseChoice & { out?: string }) => {
    const project = isRemote(flags) ? readProject() : undefined;
    const { out = `exports/database.${project ? "sql" : "sqlite"}` } = flags;
    if (project) requireSecrets(CREDENTIALS);
    const source = project ? "Cloudflare" : localDatabase();
    await checkOutput(out, "backup", "--out", [source]);
    if (project) {
      const sql = await backUpCloudflare(project);
      await replaceFile(out, () => sql);
    } else await backUpServer(source, out);
    tell(`Wrote ${out} from ${source}. It holds your writers' words, so keep it private.`);
  });
