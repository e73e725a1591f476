// The commands that keep a corpus file: import, pull and split.
import { resolve } from "node:path";
import { Command, Option } from "commander";
import { anonymised } from "../../shared/identity.ts";
import { addToCorpus, checkCorpusName, describeRows, writeLines } from "../corpus/corpus-file.ts";
import { mergeRows } from "../corpus/merge.ts";
import type { ReadOptions } from "../corpus/options.ts";
import { readCorpus } from "../corpus/read.ts";
import { isTestRow } from "../corpus/split.ts";
import { InputError } from "../errors.ts";
import { requireSecrets } from "../host/cloudflare.ts";
import { fetchExport } from "../host/pull.ts";
import { tell } from "../terminal.ts";
import { address, examples, integer, postsFrom, readsPosts } from "./options.ts";

const corpusOption = (): Option =>
  new Option("-o, --out <file>", "the corpus to merge into, .jsonl or .jsonl.gz").default("corpus.jsonl");

export const importCommand: Command = readsPosts(new Command("import"))
  .description("merge exports into one corpus file; the latest label wins")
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
    tell(await addToCorpus(options.out, await readCorpus(files, { ...options, warn: tell })));
  });

export const pullCommand: Command = new Command("pull")
  .description("merge a running Worker's labels into the corpus, and apply its erasures; needs SPLOGSIEVE_ADMIN_KEY")
  .argument("<url>", "the Worker's address", address)
  .addOption(corpusOption())
  .option("--unlabelled-days <n>", "also take this many days of unlabelled posts", integer(0, 3650), 0)
  .addHelpText("after", examples("pull https://splogsieve.host.example --out corpus.jsonl"))
  .action(async (url: string, { out, unlabelledDays }: { out: string; unlabelledDays: number }) => {
    checkCorpusName(out);
    requireSecrets(["SPLOGSIEVE_ADMIN_KEY"]);
    tell(await addToCorpus(out, await fetchExport(url, process.env.SPLOGSIEVE_ADMIN_KEY as string, unlabelledDays)));
  });

export const splitCommand: Command = readsPosts(new Command("split"))
  .description("hold a quarter of the writers back for testing; a post's side never changes")
  .option("--train <file>", "where the training posts go", "train.jsonl")
  .option("--test <file>", "where the test posts go", "test.jsonl")
  .addHelpText("after", examples("split corpus.jsonl --train train.jsonl --test test.jsonl"))
  .action(async (files: string[], options: ReadOptions & { train: string; test: string }) => {
    const outputs = [options.train, options.test];
    outputs.forEach(checkCorpusName);
    const taken = outputs.find((path, i) =>
      [...files, outputs[1 - i]].some((other) => resolve(other) === resolve(path)),
    );
    if (taken) throw new InputError(`${taken}: this file is named twice. Choose another --train or --test.`);
    const rows = mergeRows((await postsFrom(files, options)).map(anonymised));
    for (const [i, path] of outputs.entries()) {
      const side = rows.filter((row) => isTestRow(row) === (i === 1));
      await writeLines(path, side);
      tell(`${path} has ${describeRows(side)}.`);
      if (side.length === 0)
        tell("Posts by one writer stay together, so check that `blog`, `author` and `authorId` tell writers apart.");
    }
  });
