import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { Command, Option } from "commander";
import { postKey } from "../../shared/identity.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Row } from "../../shared/post.ts";
import { VARIANTS, type Variant } from "../../shared/result.ts";
import { Assessment } from "../../shared/scorer.ts";
import { readConfig } from "../config-file.ts";
import type { ReadOptions } from "../corpus/options.ts";
import { aboutFile } from "../errors.ts";
import { type Call, type Check, gate, type Limits, type Trial } from "../evaluation/gate.ts";
import { describeLeftOut, testRows } from "../evaluation/test-rows.ts";
import { readModel } from "../model-file.ts";
import { type Table, tablesAsMarkdown, tablesAsText } from "../report/table.ts";
import { percent, printLine } from "../terminal.ts";
import { decimal, examples, postsFrom, readsPosts } from "./options.ts";

interface Options extends ReadOptions, Limits {
  variant?: Variant;
  firstRun?: boolean;
  summary?: string;
  json?: boolean;
}

const MAX_LISTED = 200;

function outcomeOf({ passed, needed, name, posts }: Check): string {
  if (passed) return "ok";
  if (needed && needed > 20 * Math.max(posts, 100)) return "at the limit: train on more posts";
  return needed ? `too few rows: needs ${needed} ${name.split(" ")[0]}` : "worse";
}

/** The variants in which the main model answers callers; if it is only a shadow, those in which it scores. */
async function servedVariants(): Promise<Variant[]> {
  const own = (await readConfig(undefined)).arms.filter(({ model }) => model === undefined);
  const served = own.filter(({ weight }) => weight > 0);
  return own.length === 0 ? ["psvm"] : [...new Set((served.length > 0 ? served : own).map(({ variant }) => variant))];
}

/** Ids and counts only: this goes into CI logs. */
function tablesOf(variant: Variant, checks: Check[], changed: Trial[], note: string): Table[] {
  return [
    {
      title: `The challenger ${checks.every(({ passed }) => passed) ? "passes" : "does not pass"} as ${variant}`,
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
  .action(async (championPath: string, challengerPath: string, files: string[], options: Options) => {
    const champion = options.firstRun && !existsSync(championPath) ? undefined : await readModel(championPath);
    const challenger = await readModel(challengerPath);
    const { rows, leftOut } = testRows(
      await postsFrom(files, options),
      champion ? [champion, challenger] : [challenger],
    );
    const variants = options.variant ? [options.variant] : await servedVariants();
    const verdicts = variants.map((variant) => {
      const callOf = (model: Model, row: Row): Call => {
        const { verdict, logOdds } = new Assessment(model, row).outcome(variant);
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
      tablesOf(variant, checks, changed, describeLeftOut(leftOut)),
    );
    await printLine(options.json ? JSON.stringify({ passed, leftOut, variants: verdicts }) : tablesAsText(tables));
    const { summary } = options;
    if (summary)
      await appendFile(summary, `${tablesAsMarkdown(tables)}\n`).catch((error) =>
        Promise.reject(aboutFile(summary, error)),
      );
    if (!passed) process.exitCode = 1;
  });
