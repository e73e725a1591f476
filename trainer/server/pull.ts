// Bringing a corpus up to date with a running splogsieve.
import { Readable } from "node:stream";
import { EXPORT_START } from "../../edge/store/reports.ts";
import type { Row } from "../../shared/post/row.ts";
import { addToCorpus } from "../corpus/corpus-file.ts";
import { applyErasures, type Corpus } from "../corpus/erasures.ts";
import { jsonLineRecords } from "../corpus/formats/json.ts";
import { entriesOfRecords } from "../corpus/formats/record.ts";
import { gather } from "../corpus/read.ts";
import type { Server } from "./calls.ts";
import { admin, call } from "./calls.ts";
import { inBatches } from "./erasure-batches.ts";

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
): Promise<{ summary: string; rows: Row[] }> {
  const exported = await fetchExport(server, unlabelledDays);
  const { summary, rows, erasures } = await addToCorpus(corpus, exported, warn);
  const known = new Map(exported.erasures.map(({ erased, at }) => [erased, at]));
  const forgotten = erasures.filter(({ erased, at }) => !(Date.parse(known.get(erased) ?? "") >= Date.parse(at)));
  let taken = 0;
  for (const batch of inBatches(forgotten)) {
    const { decisions, labels } = await admin<Record<string, number>>(server, "erasures/import", { erasures: batch });
    taken += decisions + labels;
  }
  const more = `\nThe corpus knew of erasures that ${server.url} did not. They took ${taken} logged posts and labels there.`;
  return { summary: forgotten.length > 0 ? summary + more : summary, rows };
}
