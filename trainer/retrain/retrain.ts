// One night's work: pull, train, gate and replace.
import { existsSync } from "node:fs";
import type { Retraining } from "../../edge/store/reports.ts";
import { modelText, readModel } from "../base/model-file.ts";
import { replaceFile } from "../base/output.ts";
import type { Server } from "../server/calls.ts";
import { admin } from "../server/calls.ts";
import { pull } from "../server/pull.ts";
import type { ChallengeOptions } from "./challenge.ts";
import { challenge } from "./challenge.ts";

export interface RetrainOptions extends ChallengeOptions {
  corpus: string;
  /** The file of the model in service. */
  model: string;
  /** Called just before the file is replaced. */
  keep?(id: string): void;
}

/** Says whether the model file was replaced, and why. The server is told too, for its Model page. */
export async function retrain(server: Server, options: RetrainOptions): Promise<Omit<Retraining, "at">> {
  const inService = await readModel(options.model);
  if (!existsSync(options.corpus)) options.tell(`There is no ${options.corpus} yet, so it starts empty.`);
  const { summary, rows } = await pull(server, options.corpus, 0, options.tell);
  options.tell(summary);
  const { file, text } = await challenge(server, inService, rows, options);
  if (file) {
    options.keep?.(inService.file.id);
    await replaceFile(options.model, () => modelText(file));
  }
  const outcome = { replaced: file !== undefined, text };
  await admin(server, "retrainings", outcome).catch((error) =>
    options.tell(`The Model page will not show this: ${error.message}`),
  );
  return outcome;
}
