#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../base/package-files.ts";
import { backupCommand } from "./commands/backup.ts";
import { compareCommand } from "./commands/compare.ts";
import { deployCommand } from "./commands/deploy.ts";
import { evaluateCommand } from "./commands/evaluate.ts";
import { experimentCommand } from "./commands/experiment.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
import { inspectCommand } from "./commands/inspect.ts";
import { pullCommand } from "./commands/pull.ts";
import { replayCommand } from "./commands/replay.ts";
import { restoreCommand } from "./commands/restore.ts";
import { retrainCommand } from "./commands/retrain.ts";
import { scoreCommand } from "./commands/score.ts";
import { serveCommand } from "./commands/serve.ts";
import { splitCommand } from "./commands/split.ts";
import { storageCommand } from "./commands/storage.ts";
import { sweepCommand } from "./commands/sweep.ts";
import { topicsCommand } from "./commands/topics.ts";
import { trainCommand } from "./commands/train.ts";
import { examples } from "./options.ts";
import { run } from "./run.ts";

const program = new Command("splogsieve")
  .description(
    "A spam filter for blog hosts: train it on your own posts, and serve it from your own server or a Cloudflare Worker.",
  )
  .version(VERSION)
  .addHelpText(
    "after",
    examples(
      "train posts.jsonl --out model.json",
      "score new-posts.jsonl --model model.json",
      "serve --model model.json",
    ),
  );
for (const command of [
  initCommand,
  importCommand,
  pullCommand,
  splitCommand,
  trainCommand,
  scoreCommand,
  sweepCommand,
  inspectCommand,
  topicsCommand,
  evaluateCommand,
  replayCommand,
  compareCommand,
  experimentCommand,
  serveCommand,
  retrainCommand,
  deployCommand,
  storageCommand,
  backupCommand,
  restoreCommand,
])
  program.addCommand(command);
await run(program);
