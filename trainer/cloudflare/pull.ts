import { Readable } from "node:stream";
import retry, { AbortError } from "p-retry";
import { EXPORT_START } from "../../edge/store/reports.ts";
import { InputError } from "../base/errors.ts";
import { applyErasures, type Corpus } from "../corpus/erasures.ts";
import { jsonLineRecords } from "../corpus/formats/json.ts";
import { entriesOfRecords } from "../corpus/formats/record.ts";
import { gather } from "../corpus/read.ts";

const TIMEOUT = 60_000;
/** About a quarter of a minute in all. */
const RETRIES = { retries: 5, minTimeout: 500 };

/** Undefined if the key is refused. */
async function fetchPage(worker: string, url: URL, key: string): Promise<{ text: string; link: string } | undefined> {
  const unreachable = (error: Error): never => {
    throw new InputError(
      `${worker}: no answer (${(error.cause as Error | undefined)?.message ?? error.message}). Check the address.`,
    );
  };
  const response = await fetch(url, {
    headers: { Authorization: `Bearer ${key}` },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  }).catch(unreachable);
  if (response.status === 401) return undefined;
  if (response.ok && response.headers.get("Content-Type")?.includes("ndjson"))
    return { text: await response.text().catch(unreachable), link: response.headers.get("Link") ?? "" };
  const error = new InputError(
    `${worker}: /v1/labels answered ${response.status} with no labels. Check the address and the Worker's database.`,
  );
  throw response.status >= 500 || response.status === 429 ? error : new AbortError(error);
}

/** A Worker's whole export. While a key is being changed, it may know only one of `keys`. */
export async function fetchExport(worker: string, keys: string[], unlabelledDays: number): Promise<Corpus> {
  const pages = [];
  const untried = [...keys];
  const url = new URL(`v1/labels?unlabelledDays=${unlabelledDays}`, worker);
  for (let after: string | null | undefined = EXPORT_START; after; ) {
    if (untried.length === 0)
      throw new InputError(
        `${worker}: the Worker refused SPLOGSIEVE_ADMIN_KEY. Set it to the Worker's admin key, or while you change that, to NEW,OLD.`,
      );
    url.searchParams.set("after", after);
    const page = await retry(() => fetchPage(worker, url, untried[0]), RETRIES);
    if (!page) {
      untried.shift();
      continue;
    }
    pages.push(
      await gather(entriesOfRecords(jsonLineRecords(Readable.from([page.text]), worker), worker, {}), worker, {}),
    );
    // Only the cursor is taken from the link, so the key goes to no other address.
    const next = /<([^>]+)>;\s*rel="next"/.exec(page.link)?.[1];
    after = next && new URL(next, url).searchParams.get("after");
  }
  return applyErasures(pages.flat());
}
