import { Command, Option } from "commander";
import { loadModel } from "../../../shared/model/load.ts";
import { wasTrainedOn } from "../../../shared/model/trained-on.ts";
import { LABELS } from "../../../shared/post/post.ts";
import type { Row } from "../../../shared/post/row.ts";
import { textKey } from "../../../shared/post/same-post.ts";
import { armModels, readConfig } from "../../base/config-file.ts";
import { InputError } from "../../base/errors.ts";
import type { SavedModel } from "../../base/model-file.ts";
import { modelText, readSavedModel } from "../../base/model-file.ts";
import { replaceFile } from "../../base/output.ts";
import { STARTER_MODEL } from "../../base/package-files.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import { mergeRows } from "../../corpus/merge.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { train } from "../../fit/train.ts";
import { MIN_PER_CLASS } from "../../prepare/prepare.ts";
import { PRESETS } from "../../prepare/settings.ts";
import { MODERATORS } from "../../replay/moderators.ts";
import { inTimeOrder, replay } from "../../replay/replay.ts";
import { replayTables } from "../../replay/replay-tables.ts";
import { tablesAsText } from "../../report/table.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { configOption, decimal, examples, htmlOption, integer, threadsOption } from "../options.ts";
import { checkOutput } from "../outputs.ts";

interface ReplayFlags extends ReadOptions {
  model?: string;
  trainOn?: number;
  config?: string;
  lag: number;
  moderator: keyof typeof MODERATORS;
  retrain?: number;
  threads: number;
  json?: boolean;
  html?: string;
}

const RETRAININGS = 5;
const MAX_COPIES = 0.2;
/** Of each kind, in a terminal. */
const LISTED_MISTAKES = 5;

/** The model to start from, and the posts that are new to it. */
async function firstModel(
  rows: Row[],
  { model: path, trainOn, threads }: ReplayFlags,
): Promise<SavedModel & { history: Row[]; rest: Row[] }> {
  if (trainOn !== undefined) {
    const count = Math.round(trainOn * rows.length);
    const oldest = mergeRows(rows.slice(0, count));
    const scarce = LABELS.find((label) => oldest.filter((row) => row.label === label).length < MIN_PER_CLASS);
    if (scarce)
      throw new InputError(
        `the oldest ${count} posts have under ${MIN_PER_CLASS} ${scarce} to train on. Raise --train-on, or leave it out to start from the starter.`,
      );
    const file = await train(oldest, PRESETS.default, { threads, progress: progressBars });
    return { model: loadModel(file), text: modelText(file), history: oldest, rest: rows.slice(count) };
  }
  const { model, text } = await readSavedModel(path ?? STARTER_MODEL);
  const isOld = rows.map((row) => wasTrainedOn(model.trainedOn, textKey(row)));
  // A few are copies of older posts, which a host really gets. Many mean that the model has seen this very file.
  const hasSeenFile = isOld.filter(Boolean).length > MAX_COPIES * rows.length;
  const isHistory = (_: Row, i: number): boolean => hasSeenFile && isOld[i];
  return { model, text, history: rows.filter(isHistory), rest: rows.filter((row, i) => !isHistory(row, i)) };
}

export const replayCommand: Command = readsPosts(new Command("replay"))
  .description("play labelled posts in time order through the filter: what is held, published and blocked")
  .option("-m, --model <file>", "the model to start from (default: the starter, as on a first day)")
  .addOption(
    new Option("--train-on <share>", "start from a model of this share of the posts, the oldest")
      .argParser(decimal(0.01, 0.99))
      .conflicts("model"),
  )
  .addOption(configOption())
  .option("--lag <posts>", "how many posts arrive before the moderator looks in", integer(1, 100_000), 20)
  .addOption(
    new Option("--moderator <kind>", "lifelike hears of only some mistakes, and is sometimes wrong")
      .choices(Object.keys(MODERATORS))
      .default("lifelike"),
  )
  .option(
    "--retrain <posts>",
    `how many posts arrive between runs of retrain, or 0 for none (default: up to ${RETRAININGS} runs in all, and none with --model)`,
    integer(0, 1e9),
  )
  .option("--json", "print one JSON document")
  .addOption(htmlOption())
  .addOption(threadsOption())
  .addHelpText("after", examples("replay exports/", "replay corpus.jsonl --train-on 0.3 --html replay.html"))
  .action(async (files: string[], options: ReplayFlags) => {
    if (options.html) await checkOutput(options.html, "report", "--html", inputsOf(files, options));
    const config = await readConfig(options.config);
    const others = new Map(await armModels(config, options.config));
    const { rows, undated } = inTimeOrder(await postsFrom(files, options));
    if (!rows.some(({ label }) => label))
      throw new InputError(
        `${files[0]}: no labelled posts to replay. Give each a "label", or all of them one with --label.`,
      );
    const { model, text, history, rest } = await firstModel(rows, options);
    if (rest.length === 0)
      throw new InputError(
        `${files[0]}: the model trained on all of these posts. Use --train-on 0.3 in place of --model.`,
      );
    const { lag, threads, moderator } = options;
    // Retraining would lose the posts that a given model learnt from, unless they are in the files.
    const wanted = options.retrain ?? (options.model ? 0 : rest.length / (RETRAININGS + 1));
    const retrainEvery = lag * Math.ceil(wanted / lag);
    const replayed = await replay(
      rest,
      {
        config,
        modelText: text,
        history,
        others: (name) => others.get(name ?? "")?.model,
        moderator: MODERATORS[moderator].label,
        lag,
        retrainEvery,
        threads,
      },
      progressBars("Replaying posts", rest.length),
    );
    const { total, periods, mistakes, retrainings } = replayed;
    const shipped = retrainings.filter(({ replaced }) => replaced).length;
    const trainedOn = rows.length - rest.length;
    const lead = [
      ...(undated > 0
        ? [
            `Posts with no date like 2026-01-31 keep their place in the files: ${undated} of ${rows.length}. If the files are sorted by label, these figures mean little.`,
          ]
        : []),
      `From ${model.starter ? "the starter model" : "model"} ${model.file.id}, ${retrainEvery > 0 ? `with retraining every ${retrainEvery} posts, which gave ${shipped} new ${shipped === 1 ? "model" : "models"}` : "never retrained"}.`,
      `After every ${options.lag} posts, a moderator ${MODERATORS[moderator].does}.`,
      ...(trainedOn > 0 ? [`Left out ${trainedOn} posts that it trained on.`] : []),
    ].join(" ");
    const isDated = 2 * undated < rows.length;
    await printLine(
      options.json
        ? JSON.stringify({ model: model.file.id, trainedOn, undated, ...total, periods, mistakes, retrainings })
        : `${lead}\n\n${tablesAsText(replayTables(replayed, isDated, LISTED_MISTAKES))}`,
    );
    if (!options.html) return;
    const { replayReport } = await import("../../replay/replay-report.ts");
    await replaceFile(options.html, () => replayReport(replayed, isDated, lead));
    tell(`Wrote ${options.html}.`);
  });
