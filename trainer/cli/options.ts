import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { VARIANTS } from "../../shared/model/variant.ts";
import { JURISDICTIONS, LOCATIONS } from "../cloudflare/placement.ts";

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

/** With a closing slash, so that routes resolve below it. */
export function address(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text.endsWith("/") ? text : `${text}/`;
  throw new InvalidArgumentError("Give an address that starts with https:// or http://.");
}

export const corpusOption = (): Option =>
  new Option("-o, --out <file>", "the corpus to merge into, .jsonl or .jsonl.gz").default("corpus.jsonl");
export const configOption = (): Option =>
  new Option("-c, --config <file>", "the settings (default: splogsieve.json, if there is one)");
export const falsePositiveRateOption = (): Option =>
  new Option(
    "--false-positive-rate <share>",
    "the share of ham that the spam verdict may block (default: it aims at 0.001)",
  ).argParser(decimal(0.0001, 0.5));
export const htmlOption = (): Option => new Option("--html <file>", "also write one self-contained HTML report");
export const modelOption = (): Option => new Option("-m, --model <file>", "the model file").default("model.json");
export const variantOption = (): Option =>
  new Option("--variant <name>", "which variant answers").choices(VARIANTS).default("psvm");
export const seedOption = (): Option =>
  new Option("--seed <n>", "the same seed gives the same result").argParser(integer(0, 2 ** 31 - 1)).default(1);
export const threadsOption = (): Option =>
  new Option("--threads <n>", "the result is the same on any number")
    .argParser(integer(1, 64))
    .default(Math.min(4, availableParallelism()), "the cores, up to 4");

/** A workflow passes a variable that is not set as an empty one. */
function placeOption(name: string, description: string, places: readonly string[]): Option {
  return new Option(`--${name} <name>`, `${description}: ${places.join(", ")}`)
    .env(`SPLOGSIEVE_${name.toUpperCase()}`)
    .argParser((text) => {
      if (text === "" || places.includes(text)) return text;
      throw new InvalidArgumentError(`Give one of ${places.join(", ")}.`);
    });
}

export function takesPlacement(command: Command): Command {
  return command
    .addOption(placeOption("location", "where to create the database or bucket, as a hint", LOCATIONS))
    .addOption(placeOption("jurisdiction", "where its data must stay", JURISDICTIONS));
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  splogsieve ${line}`).join("\n")}`;
}
