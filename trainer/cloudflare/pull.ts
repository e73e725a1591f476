import { Readable } from "node:stream";
import { EXPORT_START } from "../../edge/store/reports.ts";
import { InputError } from "../base/errors.ts";
import { applyErasures, type Corpus } from "../corpus/erasures.ts";
import { jsonLineRecords } from "../corpus/formats/json.ts";
import { entriesOfRecords } from "../corpus/formats/record.ts";
import { gather } from "../corpus/read.ts";

const TIMEOUT = 60_000;

/** A Worker's whole export. */
export async function fetchExport(worker: string, key: string, unlabelledDays: number): Promise<Corpus> {
  const pages = [];
  const url = new URL(`v1/labels?unlabelledDays=${unlabelledDays}`, worker);
  for (let after: string | null | undefined = EXPORT_START; after; ) {
    url.searchParams.set("after", after);
    const unreachable = (error: Error): never => {
      throw new InputError(
        `${worker}: no answer (${(error.cause as Error | undefined)?.message ?? error.message}). Check the address.`,
      );
    };
    const response = await fetch(url, {
      headers: { Authorization: `Bearer ${key}` },
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch(unreachable);
    if (response.status === 401)
      throw new InputError(`${worker}: the Worker refused SPLOGSIEVE_ADMIN_KEY. Set it to the Worker's admin key.`);
    if (!response.ok || !response.headers.get("Content-Type")?.includes("ndjson")) {
      throw new InputError(
        `${worker}: /v1/labels answered ${response.status} with no labels. Check the address and the Worker's database.`,
      );
    }
    const lines = jsonLineRecords(Readable.from([await response.text().catch(unreachable)]), worker);
    pages.push(await gather(entriesOfRecords(lines, worker, {}), worker, {}));
    // Only the cursor is taken from the link, so the key goes to no other address.
    const next = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("Link") ?? "")?.[1];
    after = next && new URL(next, url).searchParams.get("after");
  }
  return applyErasures(pages.flat());
}
