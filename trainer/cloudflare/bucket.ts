// A private R2 bucket, through wrangler.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { aboutFile } from "../base/errors.ts";
import { replaceFile, temporaryFolder } from "../base/output.ts";
import { tell } from "../base/terminal.ts";
import type { Placement } from "./placement.ts";
import { placementFlags } from "./placement.ts";
import { wrangler } from "./wrangler.ts";

/** Any other failure stops the run: taking an outage for a first run would replace the corpus with an empty one. */
const NOT_THERE = /specified (?:key|bucket) does not exist/i;

function objectArguments(bucket: string, path: string, { jurisdiction }: Placement): string[] {
  return [`${bucket}/${basename(path)}`, "--remote", ...placementFlags({ jurisdiction })];
}

export async function getFromBucket(bucket: string, path: string, placement: Placement): Promise<void> {
  const download = join(temporaryFolder(), "download");
  const get = ["r2", "object", "get", ...objectArguments(bucket, path, placement), "--file", download];
  const found = (await wrangler(get, NOT_THERE)) !== undefined;
  if (found) await replaceFile(path, () => readFileSync(download));
  tell(found ? `Fetched ${path} from ${bucket}.` : `${bucket} has no ${basename(path)} yet.`);
}

export async function putInBucket(bucket: string, path: string, placement: Placement): Promise<void> {
  if (!existsSync(path)) throw aboutFile(path, { code: "ENOENT" });
  await wrangler(["r2", "bucket", "create", bucket, ...placementFlags(placement)], /already exists/i);
  await wrangler(["r2", "object", "put", ...objectArguments(bucket, path, placement), "--file", path]);
  tell(`Stored ${path} in ${bucket}.`);
}
