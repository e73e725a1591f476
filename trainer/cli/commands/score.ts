import { Command } from "commander";
import type { Variant } from "../../../shared/model/variant.ts";
import { score } from "../../../shared/scoring/one-post.ts";
import { readModel } from "../../base/model-file.ts";
import { printLine } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { everyRowFrom, readsPosts } from "../inputs.ts";
import { examples, modelOption, variantOption } from "../options.ts";

export const scoreCommand: Command = readsPosts(new Command("score"))
  .description("print one JSON result a line, in the order of the posts")
  .addOption(modelOption())
  .addOption(variantOption())
  .addHelpText("after", examples("score new-posts.jsonl --model model.json", "score comments/ --variant plr"))
  .action(async (files: string[], options: ReadOptions & { model: string; variant: Variant }) => {
    const model = await readModel(options.model);
    for (const post of await everyRowFrom(files, options))
      await printLine(JSON.stringify(score(model, post, options.variant)));
  });
