// A private R2 bucket, through wrangler.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { aboutFile } from "../base/errors.ts";
import { temporaryFolder, writeWhole } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import { wrangler } from "./wrangler.ts";

/** Any other failure stops the run: taking an outage for a first run would replace the corpus with an empty one. */
const NOT_THERE = /specified (?:key|bucket) does not exist/i;

export async function getFromBucket(bucket: string, path: string): Promise<void> {
  const download = join(temporaryFolder(), "download");
  const found =
    (await wrangler(
      ["r2", "object", "get", `${bucket}/${basename(path)}`, "--remote", "--file", download],
      NOT_THERE,
    )) !== undefined;
  if (found) await writeWhole(path, readFileSync(download));
  tell(found ? `Fetched ${path} from ${bucket}.` : `${bucket} has no ${basename(path)} yet.`);
}

export async function putInBucket(bucket: string, path: string): Promise<void> {
  if (!existsSync(path)) throw aboutFile(path, { code: "ENOENT" });
  await wrangler(["r2", "bucket", "create", bucket], /already exists/i);
  await wrangler(["r2", "object", "put", `${bucket}/${basename(path)}`, "--remote", "--file", path]);
  tell(`Stored ${path} in ${bucket}.`);
}
