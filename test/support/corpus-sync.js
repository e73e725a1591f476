import { join } from "node:path";
import { fetchExport } from "../../trainer/cloudflare/pull.ts";
import { addToCorpus } from "../../trainer/corpus/corpus-file.ts";
import { readCorpus, readRows } from "../../trainer/corpus/read.ts";
import { ADMIN_KEY } from "./client.js";
import { fileWith, folderWith, toLines } from "./data.js";

/** A corpus file, with `import` and `pull` run in this process. */
export function corpusBeside(worker, path = join(folderWith(), "corpus.jsonl")) {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const importFile = async (file, options) =>
    addToCorpus(path, await readCorpus([file], { marksFiles: true, ...options }), warn);
  return {
    path,
    warnings,
    importFile,
    import: (rows, options) => importFile(fileWith("export.jsonl", toLines(rows)), options),
    pull: async () => addToCorpus(path, await fetchExport(`${worker.origin}/`, [ADMIN_KEY], 0), warn),
    labels: async () => Object.fromEntries((await readRows([path])).map(({ content, label }) => [content, label])),
    texts: async () => (await readRows([path])).map(({ content }) => content),
  };
}
