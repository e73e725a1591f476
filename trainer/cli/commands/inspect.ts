import { Command } from "commander";
import { inspect } from "../../../shared/scoring/one-post.ts";
import { printLine } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { everyRowFrom, readsPosts } from "../inputs.ts";
import { examples } from "../options.ts";

export const inspectCommand: Command = readsPosts(new Command("inspect"))
  .description("show each post's tokens, links and content features; needs no model")
  .addHelpText("after", examples("inspect posts.jsonl", "inspect page.html"))
  .action(async (files: string[], options: ReadOptions) => {
    for (const post of await everyRowFrom(files, options)) await printLine(JSON.stringify(inspect(post)));
  });
