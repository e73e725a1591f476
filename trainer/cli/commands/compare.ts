import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { Command, Option } from "commander";
import type { Variant } from "../../../shared/model/variant.ts";
import { VARIANTS } from "../../../shared/model/variant.ts";
import { readConfig } from "../../base/config-file.ts";
import { aboutFile } from "../../base/errors.ts";
import { readModel } from "../../base/model-file.ts";
import { printLine } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import type { Limits } from "../../evaluate/gate.ts";
import { gateTables } from "../../evaluate/gate-tables.ts";
import { describeLeftOut, testRows } from "../../evaluate/test-rows.ts";
import { runTrials, servedVariants } from "../../evaluate/trials.ts";
import { tablesAsMarkdown, tablesAsText } from "../../report/table.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { decimal, examples } from "../options.ts";
import { checkOutput } from "../outputs.ts";

interface CompareFlags extends ReadOptions, Limits {
  variant?: Variant;
  firstRun?: boolean;
  summary?: string;
  json?: boolean;
}

export const compareCommand: Command = readsPosts(
  new Command("compare")
    .argument("<champion>", "the model to beat")
    .argument("<challenger>", "the model to replace it"),
)
  .description("exit with 0 only if the challenger is shown to be no worse on the test posts")
  .option("--ham-margin <share>", "how much more ham it may block", decimal(0.0001, 1), 0.01)
  .option("--spam-margin <share>", "how much more spam it may miss, and ham it may hold", decimal(0.0001, 1), 0.05)
  .option("--budget <share>", "the most ham that it may block", decimal(0.0001, 1), 0.01)
  .option("--first-run", "if the champion's file is missing, test the challenger alone")
  .option("--summary <file>", "append a Markdown summary, as to $GITHUB_STEP_SUMMARY")
  .option("--json", "print one JSON document")
  .addOption(
    new Option("--variant <name>", "the variant to test (default: each that splogsieve.json serves)").choices(VARIANTS),
  )
  .addHelpText(
    "after",
    examples(
      "compare champion.json model.json test.jsonl",
      "compare champion.json model.json test.jsonl --first-run --summary summary.md",
    ),
  )
  .action(async (championPath: string, challengerPath: string, files: string[], options: CompareFlags) => {
    if (options.summary)
      await checkOutput(options.summary, "summary", "--summary", [
        championPath,
        challengerPath,
        ...inputsOf(files, options),
      ]);
    const champion = options.firstRun && !existsSync(championPath) ? undefined : await readModel(championPath);
    const challenger = await readModel(challengerPath);
    const { rows, leftOut } = testRows(
      await postsFrom(files, options),
      champion ? [champion, challenger] : [challenger],
    );
    const variants = options.variant ? [options.variant] : servedVariants(await readConfig(undefined));
    const verdicts = variants.map((variant) => runTrials(champion, challenger, rows, variant, options));
    const passed = verdicts.every((verdict) => verdict.passed);
    const tables = verdicts.flatMap(({ variant, checks, changed }) =>
      gateTables(variant, checks, changed, describeLeftOut(leftOut)),
    );
    await printLine(
      options.json
        ? JSON.stringify({ passed, leftOut, variants: verdicts })
        : `${tablesAsText(tables)}\n\nThe challenger ${passed ? "passes" : "does not pass"}.`,
    );
    const { summary } = options;
    if (summary)
      await appendFile(summary, `${tablesAsMarkdown(tables)}\n`).catch((error) =>
        Promise.reject(aboutFile(summary, error)),
      );
    if (!passed) process.exitCode = 1;
  });
