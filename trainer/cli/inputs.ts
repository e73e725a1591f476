// What the commands that read posts share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { LABELS } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { tell } from "../base/terminal.ts";
import { MAPPED_FIELDS } from "../corpus/formats/columns.ts";
import { FORMAT_NAMES } from "../corpus/formats/index.ts";
import type { ReadOptions } from "../corpus/options.ts";
import { readRows } from "../corpus/read.ts";

function columnPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, name] = /^(\w+)=(.+)$/.exec(text) ?? [];
  if (!MAPPED_FIELDS.includes(field))
    throw new InvalidArgumentError(`Give FIELD=NAME, where FIELD is one of ${MAPPED_FIELDS.join(", ")}.`);
  return { ...earlier, [field]: name };
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds the argument and the options of a command that reads posts. */
export function readsPosts(command: Command): Command {
  return command
    .argument("<files...>", `${FORMAT_NAMES}, gzipped or not, or folders; - is standard input`)
    .optionsGroup("Reading posts:")
    .option("--encoding <name>", "the files' encoding, if it is not recognised")
    .option("--column <field=name>", "the column that holds a field; repeatable", columnPair)
    .option("--spam-value <text>", "a label that means spam; repeatable", collect)
    .option("--ham-value <text>", "a label that means ham; repeatable", collect)
    .addOption(
      new Option("--label <label>", "the label of every post that has none").choices(LABELS).conflicts("blogLabels"),
    )
    .option("--blog-labels <file>", "a table of blogs and labels, which their posts inherit")
    .option("--blog <name>", "the blog of every post that names none")
    .option("--wordpress-type <name>", "a further type of WordPress post or comment to read; repeatable", collect)
    .optionsGroup("Options:");
}

/** For a command that prints a line for each row. */
export function everyRowFrom(files: string[], options: ReadOptions): Promise<Row[]> {
  return postsFrom(files, { ...options, everyRow: true, ignoresLabels: true });
}

export function postsFrom(files: string[], options: ReadOptions): Promise<Row[]> {
  return readRows(files, { ...options, warn: tell });
}

/** Every file that is read for the posts. */
export function inputsOf(files: string[], { blogLabels }: ReadOptions): string[] {
  return blogLabels ? [...files, blogLabels] : files;
}
