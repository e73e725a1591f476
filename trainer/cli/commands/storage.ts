import { Argument, Command } from "commander";
import { getFromBucket, putInBucket } from "../../cloudflare/bucket.ts";
import { readProject } from "../../cloudflare/host-project.ts";
import type { Placement } from "../../cloudflare/placement.ts";
import { CREDENTIALS, requireSecrets } from "../../server/secrets.ts";
import { examples, takesPlacement } from "../options.ts";

export const storageCommand: Command = takesPlacement(new Command("storage"))
  .description("keep the corpus and the models in a private R2 bucket, named after the Worker")
  .addArgument(new Argument("<action>").choices(["get", "put"]))
  .argument("<files...>")
  .addHelpText("after", examples("storage put corpus.jsonl.gz", "storage get corpus.jsonl.gz champion.json"))
  .action(async (action: string, files: string[], placement: Placement) => {
    const bucket = `${readProject().name}-training`;
    requireSecrets(CREDENTIALS);
    for (const path of files) await (action === "get" ? getFromBucket : putInBucket)(bucket, path, placement);
  });
