import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { Command, Option } from "commander";
import type { Model } from "../../../shared/model/load.ts";
import type { Variant } from "../../../shared/model/variant.ts";
import { VARIANTS } from "../../../shared/model/variant.ts";
import type { Row } from "../../../shared/post/row.ts";
import { postKey } from "../../../shared/post/same-post.ts";
import { withScores } from "../../../shared/scoring/one-post.ts";
import { aboutFile } from "../../base/errors.ts";
import { printLine } from "../../base/terminal.ts";
import { readConfig } from "../../cloudflare/config-file.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import type { Limits, Trial, TrialScore } from "../../evaluate/gate.ts";
import { gate } from "../../evaluate/gate.ts";
import { gateTables } from "../../evaluate/gate-tables.ts";
import { describeLeftOut, testRows } from "../../evaluate/test-rows.ts";
import { readModel } from "../../fit/model-file.ts";
import { tablesAsMarkdown, tablesAsText } from "../../report/table.ts";
import { decimal, examples, postsFrom, readsPosts } from "../options.ts";
import { checkOutput } from "../outputs.ts";

interface CompareFlags extends ReadOptions, Limits {
  variant?: Variant;
  firstRun?: boolean;
  summary?: string;
  json?: boolean;
}

/** The variants in which the main model answers callers; if it is only a shadow, those in which it scores. */
async function servedVariants(): Promise<Variant[]> {
  const own = (await readConfig(undefined)).arms.filter(({ model }) => model === undefined);
  const served = own.filter(({ weight }) => weight > 0);
  return own.length === 0 ? ["psvm"] : [...new Set((served.length > 0 ? served : own).map(({ variant }) => variant))];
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
      await checkOutput(options.summary, "summary", "--summary", [championPath, challengerPath, ...files]);
    const champion = options.firstRun && !existsSync(championPath) ? undefined : await readModel(championPath);
    const challenger = await readModel(challengerPath);
    const { rows, leftOut } = testRows(
      await postsFrom(files, options),
      champion ? [champion, challenger] : [challenger],
    );
    const variants = options.variant ? [options.variant] : await servedVariants();
    const verdicts = variants.map((variant) => {
      const callOf = (model: Model, row: Row): TrialScore => {
        const { verdict, logOdds } = withScores(model, row, (scores) => scores.outcome(variant));
        return { verdict, logOdds };
      };
      const trials = rows.map(
        (row): Trial => ({
          id: String(row.id ?? postKey(row)),
          spam: row.label === "spam",
          champion: champion && callOf(champion, row),
          challenger: callOf(challenger, row),
        }),
      );
      const checks = gate(trials, options, champion !== undefined);
      const changed = trials
        .filter((trial) => trial.champion && trial.champion.verdict !== trial.challenger.verdict)
        .sort((a, b) => Number(a.spam) - Number(b.spam));
      return { variant, passed: checks.every((check) => check.passed), checks, changed };
    });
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
