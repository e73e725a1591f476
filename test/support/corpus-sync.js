import { join } from "node:path";
import { addToCorpus } from "../../trainer/corpus/corpus-file.ts";
import { readCorpus, readRows } from "../../trainer/corpus/read.ts";
import { pull } from "../../trainer/server/pull.ts";
import { ADMIN_KEY } from "./client.js";
import { fileWith, folderWith, toLines } from "./data.js";

/** A corpus file, with `import` and `pull` run in this process. */
export function corpusBeside(worker, path = join(folderWith(), "corpus.jsonl")) {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const importFile = async (file, options) =>
    (await addToCorpus(path, await readCorpus([file], { marksFiles: true, ...options }), warn)).summary;
  return {
    path,
    warnings,
    importFile,
    import: (rows, options) => importFile(fileWith("export.jsonl", toLines(rows)), options),
    pull: async () => (await pull({ url: `${worker.origin}/`, keys: [ADMIN_KEY] }, path, 0, warn)).summary,
    labels: async () => Object.fromEntries((await readRows([path])).map(({ content, label }) => [content, label])),
    texts: async () => (await readRows([path])).map(({ content }) => content),
  };
}
