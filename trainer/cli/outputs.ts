// No output may replace an input, or a file of another kind.
import { stat } from "node:fs/promises";
import { InputError } from "../base/errors.ts";
import { prepareOutput, truePath } from "../base/output.ts";
import { TextFile } from "../base/text-file.ts";
import { checkCorpusName, ownRecords } from "../corpus/corpus-file.ts";

const startOf = async (path: string): Promise<string> =>
  (await TextFile.read(path, { encoding: "utf-8" })).text(200).trimStart();

/** A corpus has what a side of a split does not: histories and erasures. */
async function isSplitSide(path: string): Promise<boolean> {
  for await (const { record } of ownRecords(path))
    if (["history", "erased"].some((name) => name in Object(record))) return false;
  return true;
}

/** Whether a file that is there already is of each kind. */
const KINDS = {
  model: async (path: string) => {
    const start = await startOf(path);
    return /^\{\s*"format":\s*\d+,/.test(start) || (/\.json$/i.test(path) && !/^[[{]/.test(start));
  },
  report: async (path: string) => /\.html?$/i.test(path) || /^<!doctype html>/i.test(await startOf(path)),
  summary: async (path: string) => !/\.(?!md$|markdown$|txt$|log$)[a-z]+$/i.test(path),
  backup: async (path: string) => /\.sql(?:ite)?$/i.test(path),
  "side of a split": isSplitSide,
};

/** Called before the work. `others` are the command's other files. */
export async function checkOutput(
  path: string,
  kind: keyof typeof KINDS,
  option: string,
  others: string[],
): Promise<void> {
  if (kind === "side of a split") checkCorpusName(path);
  if ((await Promise.all(others.map(truePath))).includes(await truePath(path)))
    throw new InputError(`${path}: this file is named twice. Choose another ${option}.`);
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isFile() && existing.size > 0 && !(await KINDS[kind](path)))
    throw new InputError(`${path}: this file is not a ${kind}, and would be lost. Choose another ${option}.`);
  if (kind !== "summary") await prepareOutput(path);
}
