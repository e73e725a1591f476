import { Command } from "commander";
import { WEBHOOK_SECRET } from "../../../edge/settings/keys.ts";
import { armModels, readConfig } from "../../base/config-file.ts";
import { readModel } from "../../base/model-file.ts";
import { tell } from "../../base/terminal.ts";
import { deploy, dryRun, isServing, rollBack } from "../../cloudflare/deploy.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import type { Placement } from "../../cloudflare/placement.ts";
import { CREDENTIALS, missingSecrets, requireDistinctKeys, requireSecrets } from "../../server/secrets.ts";
import { address, examples, integer, takesPlacement } from "../options.ts";

const SECRETS = [...CREDENTIALS, "SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY"];

export const deployCommand: Command = takesPlacement(new Command("deploy"))
  .description("migrate the database, and deploy this folder's Worker with model.json and the keys in the environment")
  .option("--dry-run", "check and bundle everything, and send nothing")
  .option("--check <url>", "roll back, and exit with 1, unless /health there names the new model", address)
  .option("--wait <seconds>", "how long --check keeps asking", integer(0, 3600), 90)
  .addHelpText("after", examples("deploy --dry-run", "deploy --check https://splogsieve.host.example"))
  .action(
    async ({
      dryRun: isDryRun,
      check,
      wait,
      ...placement
    }: Placement & { dryRun?: boolean; check?: string; wait: number }) => {
      requireDistinctKeys();
      const project = readProject();
      const { id } = (await readModel("model.json")).file;
      const config = await readConfig(undefined);
      const others = await armModels(config);
      if (isDryRun) {
        await dryRun(project, others);
        const missing = missingSecrets(config.webhookUrl === undefined ? SECRETS : [...SECRETS, WEBHOOK_SECRET]);
        tell(`Model ${id} is ready to deploy.${missing ? ` Before a real deploy: ${missing}` : ""}`);
        return;
      }
      requireSecrets(SECRETS);
      const { hasMigrated } = await deploy(project, config, placement);
      if (!check || (await isServing(check, id, wait))) return tell(`Deployed model ${id}.`);
      tell(`${check}health does not name model ${id}. Check that this is the Worker's address.`);
      if (hasMigrated)
        tell("This deploy migrated the database, which the earlier Worker cannot use, so it is not rolled back.");
      else if (await rollBack(`/health did not name model ${id}`)) tell("Rolled back.");
      else tell("This was the first deploy, so there is nothing to roll back to, and it stays.");
      process.exitCode = 1;
    },
  );
