// Bringing a corpus up to date with a running splogsieve.
import { Readable } from "node:stream";
import retry, { AbortError } from "p-retry";
import { EXPORT_START } from "../../edge/store/reports.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { InputError } from "../base/errors.ts";
import { addToCorpus } from "../corpus/corpus-file.ts";
import { applyErasures, type Corpus } from "../corpus/erasures.ts";
import { jsonLineRecords } from "../corpus/formats/json.ts";
import { entriesOfRecords } from "../corpus/formats/record.ts";
import { gather } from "../corpus/read.ts";
import { inBatches } from "./erasure-batches.ts";

const TIMEOUT = 60_000;
/** About a quarter of a minute in all. */
const RETRIES = { retries: 5, minTimeout: 500 };

export interface Server {
  url: string;
  /** While a key is being changed, it may know only one of these. */
  keys: string[];
}

/** A GET, or with `body` a POST, whose answer must have `type` in its media type. */
async function call(
  server: Server,
  path: string,
  type: string,
  body?: object,
): Promise<{ text: string; link: string }> {
  const url = new URL(path, server.url);
  const unreachable = (error: Error): never => {
    throw new InputError(
      `${server.url}: no answer (${(error.cause as Error | undefined)?.message ?? error.message}). Check the address.`,
    );
  };
  const once = async (key: string): Promise<{ text: string; link: string } | undefined> => {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch(unreachable);
    if (response.status === 401) return undefined;
    if (response.ok && response.headers.get("Content-Type")?.includes(type))
      return { text: await response.text().catch(unreachable), link: response.headers.get("Link") ?? "" };
    const error = new InputError(
      `${server.url}: /${path.split("?")[0]} answered ${response.status}, and not as splogsieve does. Check the address and its database.`,
    );
    throw response.status >= 500 || response.status === 429 ? error : new AbortError(error);
  };
  for (const key of server.keys) {
    const answer = await retry(() => once(key), RETRIES);
    if (answer) return answer;
  }
  throw new InputError(
    `${server.url}: it refused SPLOGSIEVE_ADMIN_KEY. Set that to its admin key, or while you change the key, to NEW,OLD.`,
  );
}

export async function fetchExport(server: Server, unlabelledDays: number): Promise<Corpus> {
  const pages = [];
  for (let after: string | null | undefined = EXPORT_START; after; ) {
    const page = await call(
      server,
      `v1/labels?${new URLSearchParams({ unlabelledDays: String(unlabelledDays), after })}`,
      "ndjson",
    );
    const records = jsonLineRecords(Readable.from([page.text]), server.url);
    pages.push(await gather(entriesOfRecords(records, server.url, {}), server.url, {}));
    // Only the cursor is taken from the link, so the key goes to no other address.
    const next: string | undefined = /<([^>]+)>;\s*rel="next"/.exec(page.link)?.[1];
    after = next && new URL(next, server.url).searchParams.get("after");
  }
  return applyErasures(pages.flat());
}

/** Merges the export into the corpus, and gives the server any erasure that only the corpus knows, as after a restore. */
export async function pull(
  server: Server,
  corpus: string,
  unlabelledDays: number,
  warn: (message: string) => void,
): Promise<string> {
  const exported = await fetchExport(server, unlabelledDays);
  const { summary, erasures } = await addToCorpus(corpus, exported, warn);
  const known = new Map(exported.erasures.map(({ erased, at }) => [erased, at]));
  const forgotten = erasures.filter(
    ({ erased, at }: Erasure) => !(Date.parse(known.get(erased) ?? "") >= Date.parse(at)),
  );
  let taken = 0;
  for (const batch of inBatches(forgotten)) {
    const { decisions, labels } = JSON.parse(
      (await call(server, "v1/admin/erasures/import", "json", { erasures: batch })).text,
    );
    taken += decisions + labels;
  }
  if (forgotten.length === 0) return summary;
  return `${summary}\nThe corpus knew of erasures that ${server.url} did not. They took ${taken} logged posts and labels there.`;
}
