import { Command } from "commander";
import { tell } from "../../base/terminal.ts";
import { addToCorpus, checkCorpusName } from "../../corpus/corpus-file.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { readCorpus } from "../../corpus/read.ts";
import { readsPosts } from "../inputs.ts";
import { corpusOption, examples } from "../options.ts";

export const importCommand: Command = readsPosts(new Command("import"))
  .description("merge exports into one corpus file, which keeps each post's labels")
  .addOption(corpusOption())
  .addHelpText(
    "after",
    examples(
      "import spam.json ham.json --out corpus.jsonl",
      "import hatena-export.txt --label ham --blog my.blog.example",
      "import posts.csv --column content=Entry --spam-value blocked --ham-value ok",
    ),
  )
  .action(async (files: string[], options: ReadOptions & { out: string }) => {
    checkCorpusName(options.out);
    const incoming = await readCorpus(files, { ...options, marksFiles: true, warn: tell });
    tell((await addToCorpus(options.out, incoming, tell)).summary);
  });
