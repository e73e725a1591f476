import { resolve } from "node:path";
import { Command } from "commander";
import { anonymised } from "../../../shared/post/subjects.ts";
import { InputError } from "../../base/errors.ts";
import { tell } from "../../base/terminal.ts";
import { checkCorpusName, describeRows, writeLines } from "../../corpus/corpus-file.ts";
import { mergeRows } from "../../corpus/merge.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { isTestRow } from "../../corpus/split.ts";
import { examples, postsFrom, readsPosts } from "../options.ts";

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
