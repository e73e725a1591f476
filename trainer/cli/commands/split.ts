import { Command } from "commander";
import { anonymised } from "../../../shared/post/subjects.ts";
import { replaceFile } from "../../base/output.ts";
import { tell } from "../../base/terminal.ts";
import { describeRows, linesFor } from "../../corpus/corpus-file.ts";
import { mergeRows } from "../../corpus/merge.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { testSides } from "../../corpus/split.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { examples } from "../options.ts";
import { checkOutput } from "../outputs.ts";

export const splitCommand: Command = readsPosts(new Command("split"))
  .description("hold a quarter of the writers back for testing, with near-duplicates on one side")
  .option("--train <file>", "where the training posts go", "train.jsonl")
  .option("--test <file>", "where the test posts go", "test.jsonl")
  .addHelpText("after", examples("split corpus.jsonl --train train.jsonl --test test.jsonl"))
  .action(async (files: string[], options: ReadOptions & { train: string; test: string }) => {
    const outputs = [options.train, options.test];
    await checkOutput(options.train, "side of a split", "--train", [...inputsOf(files, options), options.test]);
    await checkOutput(options.test, "side of a split", "--test", inputsOf(files, options));
    const rows = mergeRows((await postsFrom(files, options)).map(anonymised)).map(({ history: _, ...row }) => row);
    const isTest = testSides(rows);
    for (const [i, path] of outputs.entries()) {
      const side = rows.filter((_, row) => isTest[row] === (i === 1));
      await replaceFile(path, () => linesFor(path, side));
      tell(`${path} has ${describeRows(side)}.`);
      if (side.length === 0)
        tell(
          "Near-duplicates and posts by one writer stay together, so check that `blog`, `author` and `authorId` tell writers apart.",
        );
    }
  });
