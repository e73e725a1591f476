import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Argument, Command } from "commander";
import { aboutFile } from "../errors.ts";
import { CREDENTIALS, readProject, requireSecrets, wrangler } from "../host/cloudflare.ts";
import { temporaryFolder, writeWhole } from "../output.ts";
import { tell } from "../terminal.ts";
import { examples } from "./options.ts";

/** Any other failure stops the run: taking an outage for a first run would replace the corpus with an empty one. */
const NOT_THERE = /specified (?:key|bucket) does not exist/i;

async function get(bucket: string, path: string): Promise<void> {
  const download = join(temporaryFolder(), "download");
  const found =
    (await wrangler(
      ["r2", "object", "get", `${bucket}/${basename(path)}`, "--remote", "--file", download],
      NOT_THERE,
    )) !== undefined;
  if (found) await writeWhole(path, readFileSync(download));
  tell(found ? `Fetched ${path} from ${bucket}.` : `${bucket} has no ${basename(path)} yet.`);
}

async function put(bucket: string, path: string): Promise<void> {
  if (!existsSync(path)) throw aboutFile(path, { code: "ENOENT" });
  await wrangler(["r2", "bucket", "create", bucket], /already exists/i);
  await wrangler(["r2", "object", "put", `${bucket}/${basename(path)}`, "--remote", "--file", path]);
  tell(`Stored ${path} in ${bucket}.`);
}

export const storageCommand: Command = new Command("storage")
  .description("keep the corpus and the champion in a private R2 bucket, named after the Worker")
  .addArgument(new Argument("<action>").choices(["get", "put"]))
  .argument("<files...>")
  .addHelpText("after", examples("storage put corpus.jsonl.gz", "storage get corpus.jsonl.gz champion.json"))
  .action(async (action: string, files: string[]) => {
    const bucket = `${readProject().name}-training`;
    requireSecrets(CREDENTIALS);
    for (const path of files) await (action === "get" ? get : put)(bucket, path);
  });
