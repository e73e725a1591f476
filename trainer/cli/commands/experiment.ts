import { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { replaceFile } from "../../base/output.ts";
import { withPool } from "../../base/pool.ts";
import { silent } from "../../base/progress.ts";
import { seededRandom, shuffle } from "../../base/random.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import { mergeRows } from "../../corpus/merge.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import type { Prepared } from "../../prepare/prepare.ts";
import { prepare } from "../../prepare/prepare.ts";
import { PRESETS } from "../../prepare/settings.ts";
import { studyPartitions } from "../../replicate/partitions.ts";
import { fiveSplits, SPLIT_FOLDS } from "../../replicate/splits.ts";
import { studyTagging } from "../../replicate/tagging.ts";
import { tablesAsText } from "../../report/table.ts";
import { inputsOf, postsFrom, readsPosts } from "../inputs.ts";
import { examples, htmlOption, seedOption, threadsOption } from "../options.ts";
import { checkOutput } from "../outputs.ts";

const MIN_POSTS = 100;
const MAX_POSTS = 10_000;

export const experimentCommand: Command = readsPosts(new Command("experiment"))
  .description("repeat both papers' experiments on your posts")
  .option("--json", "print one JSON document")
  .addOption(htmlOption())
  .addOption(seedOption())
  .addOption(threadsOption())
  .addHelpText("after", examples("experiment corpus.jsonl", "experiment corpus.jsonl --html papers.html"))
  .action(
    async (
      files: string[],
      options: ReadOptions & { seed: number; threads: number; json?: boolean; html?: string },
    ) => {
      const { seed } = options;
      if (options.html) await checkOutput(options.html, "report", "--html", inputsOf(files, options));
      const all = shuffle(mergeRows(await postsFrom(files, options)), seededRandom(seed));
      const labelled = all.filter(({ label }) => label).slice(0, MAX_POSTS);
      if (labelled.length < MIN_POSTS)
        throw new InputError(
          `the experiments need ${MIN_POSTS} labelled posts, and found ${labelled.length}. Add more.`,
        );
      const rows = [...labelled, ...all.filter(({ label }) => !label)];
      const paper = { ...PRESETS.paper, seed, folds: SPLIT_FOLDS };
      const [forPartitions, untagged, tagged] = await withPool(options.threads, async (pool) => {
        const wordsOnly = (tagging: boolean): Promise<Prepared> =>
          prepare(
            rows,
            {
              ...paper,
              partitions: ["words"],
              lda: { ...paper.lda, topics: 1, sweeps: 1 },
              features: { ...PRESETS.default.features, tagging },
            },
            pool,
            silent,
          );
        return [await prepare(rows, paper, pool, progressBars), await wordsOnly(false), await wordsOnly(true)];
      });
      if (fiveSplits(forPartitions, seed).some(({ validation }) => validation.length === 0)) {
        throw new InputError(`the experiments need posts by at least ${SPLIT_FOLDS} independent writers. Add more.`);
      }
      const study = studyPartitions(forPartitions, seed, progressBars);
      const tables = [...study.tables, ...studyTagging(untagged, tagged, seed)];
      const lead = `${forPartitions.labelled.length} labelled posts; means over five 6:3:1 splits into training, test and validation rows.`;
      await printLine(
        options.json
          ? JSON.stringify({ posts: forPartitions.labelled.length, tables })
          : `${lead}\n\n${tablesAsText(tables)}`,
      );
      if (!options.html) return;
      const { experimentReport } = await import("../../replicate/html-report.ts");
      await replaceFile(options.html, () => experimentReport(study, tables, lead));
      tell(`Wrote ${options.html}.`);
    },
  );
