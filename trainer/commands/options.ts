import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Row } from "../../shared/post.ts";
import { VARIANTS } from "../../shared/result.ts";
import { type ReadOptions, readRows } from "../corpus/read.ts";
import { tell } from "../terminal.ts";

export function integer(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function decimal(least: number, most: number): (text: string) => number {
  return (text) => {
    if (text.trim() && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export const modelOption = (): Option => new Option("-m, --model <file>", "the model file").default("model.json");
export const variantOption = (): Option =>
  new Option("--variant <name>", "which variant answers").choices(VARIANTS).default("psvm");
export const seedOption = (): Option =>
  new Option("--seed <n>", "the same seed gives the same result").argParser(integer(0, 2 ** 31 - 1)).default(1);
export const threadsOption = (): Option =>
  new Option("--threads <n>", "the result is the same on any number")
    .argParser(integer(1, 64))
    .default(Math.min(4, availableParallelism()), "the cores, up to 4");

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  splogsieve ${line}`).join("\n")}`;
}

/** Adds the argument and the options of a command that reads posts. */
export function readsPosts(command: Command): Command {
  return command
    .argument("<files...>", "JSON Lines files, or folders of mail, HTML or text; - is standard input")
    .option("--encoding <name>", "the files' encoding, if it is not recognised");
}

export function postsFrom(files: string[], options: ReadOptions): Promise<Row[]> {
  return readRows(files, { ...options, warn: tell });
}
