import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { Command } from "commander";
import { postKey } from "../../shared/identity.ts";
import type { Variant } from "../../shared/result.ts";
import { Assessment } from "../../shared/scorer.ts";
import type { ReadOptions } from "../corpus/options.ts";
import { aboutFile } from "../errors.ts";
import { type Check, gate, type Limits, type Trial } from "../evaluation/gate.ts";
import { describeLeftOut, testRows } from "../evaluation/test-rows.ts";
import { readModel } from "../model-file.ts";
import { type Table, tablesAsMarkdown, tablesAsText } from "../report/table.ts";
import { percent, printLine } from "../terminal.ts";
import { decimal, examples, postsFrom, readsPosts, variantOption } from "./options.ts";

interface Options extends ReadOptions, Limits {
  variant: Variant;
  firstRun?: boolean;
  summary?: string;
  json?: boolean;
}

const MAX_LISTED = 200;

function outcomeOf({ passed, needed, name }: Check): string {
  if (passed) return "ok";
  return needed ? `too few rows: needs ${needed} ${name.split(" ")[0]}` : "worse";
}

/** Ids and counts only: this goes into CI logs. */
function tablesOf(checks: Check[], changed: Trial[], note: string): Table[] {
  return [
    {
      title: checks.every(({ passed }) => passed) ? "The challenger passes" : "The challenger does not pass",
      head: ["check", "posts", "champion", "challenger", "bound", "limit", "outcome"],
      rows: checks.map((check) => [
        check.name,
        check.posts,
        check.champion ?? "",
        check.challenger,
        percent(check.bound),
        percent(check.limit),
        outcomeOf(check),
      ]),
      note: `Against a champion, the bound is how much worse the challenger could be, with 95% confidence. ${note}`,
    },
    {
      title: `Changed verdicts: ${changed.length}`,
      head: ["id", "label", "champion", "challenger"],
      rows: changed
        .slice(0, MAX_LISTED)
        .map(({ id, spam, champion, challenger }) => [
          id,
          spam ? "spam" : "ham",
          champion?.verdict ?? "",
          challenger.verdict,
        ]),
      note: changed.length > MAX_LISTED ? `These are the first ${MAX_LISTED}; --json lists all.` : undefined,
    },
  ];
}

export const compareCommand: Command = readsPosts(
  new Command("compare")
    .argument("<champion>", "the model in service")
    .argument("<challenger>", "the model to replace it"),
)
  .description("exit with 0 only if the challenger is shown to be no worse on the test posts")
  .option("--ham-margin <share>", "how much more ham it may block", decimal(0.0001, 1), 0.01)
  .option("--spam-margin <share>", "how much more spam it may miss, and ham it may hold", decimal(0.0001, 1), 0.05)
  .option("--budget <share>", "the most ham that it may block", decimal(0.0001, 1), 0.01)
  .option("--first-run", "if the champion's file is missing, test the challenger alone")
  .option("--summary <file>", "append a Markdown summary, as to $GITHUB_STEP_SUMMARY")
  .option("--json", "print one JSON document")
  .addOption(variantOption())
  .addHelpText(
    "after",
    examples(
      "compare champion.json model.json test.jsonl",
      "compare champion.json model.json test.jsonl --first-run --summary summary.md",
    ),
  )
  .action(async (championPath: string, challengerPath: string, files: string[], options: Options) => {
    const champion = options.firstRun && !existsSync(championPath) ? undefined : await readModel(championPath);
    const challenger = await readModel(challengerPath);
    const { rows, leftOut } = testRows(
      await postsFrom(files, options),
      champion ? [champion, challenger] : [challenger],
    );
    const trials = rows.map((row): Trial => {
      const [before, after] = [champion, challenger].map((model) => {
        const outcome = model && new Assessment(model, row).outcome(options.variant);
        return outcome && { verdict: outcome.verdict, logOdds: outcome.logOdds };
      });
      return {
        id: String(row.id ?? postKey(row)),
        spam: row.label === "spam",
        champion: before,
        challenger: after as Trial["challenger"],
      };
    });
    const checks = gate(trials, options, champion !== undefined);
    const passed = checks.every((check) => check.passed);
    const changed = trials
      .filter((trial) => trial.champion && trial.champion.verdict !== trial.challenger.verdict)
      .sort((a, b) => Number(a.spam) - Number(b.spam));
    const tables = tablesOf(checks, changed, describeLeftOut(leftOut));
    await printLine(options.json ? JSON.stringify({ passed, checks, leftOut, changed }) : tablesAsText(tables));
    const { summary } = options;
    if (summary)
      await appendFile(summary, `${tablesAsMarkdown(tables)}\n`).catch((error) =>
        Promise.reject(aboutFile(summary, error)),
      );
    if (!passed) process.exitCode = 1;
  });
