import { Command, Option } from "commander";
import { MAX_TOPICS } from "../../../shared/features/partitions/topics.ts";
import type { FeatureSettings } from "../../../shared/features/space.ts";
import { modelText } from "../../base/model-file.ts";
import { replaceFile } from "../../base/output.ts";
import { STARTER_POSTS } from "../../base/package-files.ts";
import { progressBars, tell } from "../../base/terminal.ts";
import { mergeRows } from "../../corpus/merge.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { readRows } from "../../corpus/read.ts";
import { train } from "../../fit/train.ts";
import type { TrainSettings } from "../../prepare/settings.ts";
import { PRESETS } from "../../prepare/settings.ts";
import { withStarterPosts } from "../../prepare/starter.ts";
import { summarise } from "../../report/training.ts";
import { withLiveLayer } from "../../retrain/live-layer.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { decimal, examples, falsePositiveRateOption, integer, seedOption, threadsOption } from "../options.ts";
import { checkOutput } from "../outputs.ts";

interface TrainFlags extends ReadOptions {
  out: string;
  preset: keyof typeof PRESETS;
  seed: number;
  threads: number;
  topics?: number;
  sweeps?: number;
  falsePositiveRate?: number;
  pivotSlope?: number;
  idf?: FeatureSettings["idf"];
  starter?: boolean;
}

function settingsFrom(options: TrainFlags): TrainSettings {
  const { features, lda, ...preset } = PRESETS[options.preset];
  return {
    ...preset,
    seed: options.seed,
    starter: options.starter ?? false,
    falsePositiveRate: options.falsePositiveRate,
    lda: { ...lda, topics: options.topics ?? lda.topics, sweeps: options.sweeps ?? lda.sweeps },
    features: { ...features, pivotSlope: options.pivotSlope ?? features.pivotSlope, idf: options.idf ?? features.idf },
  };
}

export const trainCommand: Command = readsPosts(new Command("train"))
  .description("learn both variants from labelled and unlabelled posts")
  .option("-o, --out <file>", "where the model goes", "model.json")
  .addOption(
    new Option("--preset <name>", "paper follows Arihisa, Sato and Nakagawa")
      .choices(Object.keys(PRESETS))
      .default("default"),
  )
  .addOption(falsePositiveRateOption())
  .option("--topics <n>", `how many topics (default: ${PRESETS.default.lda.topics})`, integer(1, MAX_TOPICS))
  .option("--sweeps <n>", `Gibbs sweeps (default: ${PRESETS.default.lda.sweeps})`, integer(1, 100_000))
  .option(
    "--pivot-slope <s>",
    `s of pivoted tf-idf (default: ${PRESETS.default.features.pivotSlope})`,
    decimal(0, 0.99),
  )
  .addOption(new Option("--idf <form>", "ln((N + 1)/df), or the bare ratio (default: log)").choices(["log", "ratio"]))
  .option(
    "--starter",
    "with little or no spam of your own: learn from the starter's posts too, and block nothing unbacked",
  )
  .addOption(seedOption())
  .addOption(threadsOption())
  .addHelpText(
    "after",
    examples(
      "train posts.jsonl --out model.json",
      "train my-blog.xml --label ham --starter",
      "train mail/spam mail/ham unlabelled.jsonl --false-positive-rate 0.001",
    ),
  )
  .action(async (files: string[], options: TrainFlags) => {
    await checkOutput(options.out, "model", "--out", inputsOf(files, options));
    const own = mergeRows(await postsFrom(files, options));
    const rows = options.starter ? withStarterPosts(own, await readRows([STARTER_POSTS]), options.seed) : own;
    const fitted = await train(rows, settingsFrom(options), { threads: options.threads, progress: progressBars });
    const file = withLiveLayer(fitted, own);
    const text = modelText(file);
    await replaceFile(options.out, () => text);
    tell(summarise(file, options.out, text));
  });
