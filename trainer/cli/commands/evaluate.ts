import { Command } from "commander";
import { byVariant } from "../../../shared/model/variant.ts";
import { InputError } from "../../base/errors.ts";
import { readModel } from "../../base/model-file.ts";
import { replaceFile } from "../../base/output.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { evaluate, scoreRows } from "../../evaluate/evaluate.ts";
import { evaluationTables } from "../../evaluate/tables.ts";
import { describeLeftOut, testRows } from "../../evaluate/test-rows.ts";
import { adviceOnHeld } from "../../report/advice.ts";
import { tablesAsText } from "../../report/table.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { examples, htmlOption, modelOption } from "../options.ts";
import { checkOutput } from "../outputs.ts";

export const evaluateCommand: Command = readsPosts(new Command("evaluate"))
  .description("measure a model on labelled posts that it has not seen")
  .addOption(modelOption())
  .option("--json", "print one JSON document")
  .addOption(htmlOption())
  .addHelpText("after", examples("evaluate test.jsonl --model model.json", "evaluate test.csv --html report.html"))
  .action(async (files: string[], options: ReadOptions & { model: string; json?: boolean; html?: string }) => {
    if (options.html) await checkOutput(options.html, "report", "--html", inputsOf(files, options));
    const model = await readModel(options.model);
    const { rows, leftOut } = testRows(await postsFrom(files, options), [model]);
    if (rows.length === 0)
      throw new InputError(
        `nothing to measure. ${describeLeftOut(leftOut)} Hold some labelled posts back with \`splogsieve split\`.`,
      );
    const scored = scoreRows(model, rows, progressBars("Scoring posts", rows.length));
    const variants = byVariant((variant) => evaluate(model, scored[variant]));
    const advice = adviceOnHeld(variants.psvm.all.estimates.review?.value ?? 0, model.starter);
    const lead = [describeLeftOut(leftOut), advice].filter(Boolean).join(" ");
    await printLine(
      options.json
        ? JSON.stringify({ model: model.file.id, leftOut, variants })
        : `${tablesAsText(evaluationTables(variants))}\n\n${lead}`,
    );
    if (!options.html) return;
    // The chart library is slow to load, and only this needs it.
    const { evaluationReport } = await import("../../evaluate/html-report.ts");
    await replaceFile(options.html, () => evaluationReport(model, scored, variants, lead));
    tell(`Wrote ${options.html}. It quotes posts, so keep it private.`);
  });
