import { Command } from "commander";
import { temporaryFolder } from "../../base/output.ts";
import { tell } from "../../base/terminal.ts";
import { readConfig } from "../../cloudflare/config-file.ts";
import { deploy, isServing } from "../../cloudflare/deploy.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import { armModels } from "../../cloudflare/local-project.ts";
import { CREDENTIALS, missingSecrets, requireSecrets } from "../../cloudflare/secrets.ts";
import { wrangler } from "../../cloudflare/wrangler.ts";
import { readModel } from "../../fit/model-file.ts";
import { address, examples, integer } from "../options.ts";

const SECRETS = [...CREDENTIALS, "SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY"];

export const deployCommand: Command = new Command("deploy")
  .description("migrate the database, and deploy this folder's Worker with model.json and the keys in the environment")
  .option("--dry-run", "check and bundle everything, and send nothing")
  .option("--check <url>", "roll back, and exit with 1, unless /health there names the new model", address)
  .option("--wait <seconds>", "how long --check keeps asking", integer(0, 3600), 90)
  .addHelpText("after", examples("deploy --dry-run", "deploy --check https://splogsieve.host.example"))
  .action(async ({ dryRun, check, wait }: { dryRun?: boolean; check?: string; wait: number }) => {
    const project = readProject();
    const { id } = (await readModel("model.json")).file;
    await armModels(await readConfig(undefined));
    if (dryRun) {
      tell((await wrangler(["deploy", "--dry-run", "--outdir", temporaryFolder()])) as string);
      const missing = missingSecrets(SECRETS);
      tell(`Model ${id} is ready to deploy.${missing ? ` Before a real deploy: ${missing}` : ""}`);
      return;
    }
    requireSecrets(SECRETS);
    await deploy(project);
    if (!check || (await isServing(check, id, wait))) return tell(`Deployed model ${id}.`);
    tell(`${check}health does not name model ${id}. Rolling back.`);
    await wrangler(["rollback", "--yes", "--message", `/health did not name model ${id}`]);
    process.exitCode = 1;
  });
