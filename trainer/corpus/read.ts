import { stat } from "node:fs/promises";
import { relative } from "node:path";
import type { Erasure } from "../../shared/post/erasure.ts";
import type { Row } from "../../shared/post/row.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { TextFile } from "../base/text-file.ts";
import { withBlogLabels } from "./blog-labels.ts";
import { applyErasures, type Corpus } from "./erasures.ts";
import { walk } from "./folder.ts";
import type { Entries, InputFile } from "./formats/format.ts";
import { inputFile, LEFT_OUT, OtherType } from "./formats/format.ts";
import { ghost } from "./formats/ghost.ts";
import { FORMAT_NAMES, INPUT_FORMATS } from "./formats/index.ts";
import { jsonArray } from "./formats/json.ts";
import { CORE_RECORD } from "./formats/wordpress.ts";
import { markFile } from "./history.ts";
import type { ReadOptions } from "./options.ts";

type Item = Row | Erasure;

const OTHER_DATA = /\.(?:js|css|png|jpe?g|gif|webp|svg|ico|pdf|docx?|xlsx?|zip|bz2|tar|tgz|db|sql|mp[34])(?:\.gz)?$/i;
const LONE_OBJECT = /^\s*\{(?![^\n]*\}\s*\n\s*\{)/;

/** One file's posts and erasures. Says what was left out. */
export async function gather(entries: Entries, path: string, { warn }: ReadOptions): Promise<Item[]> {
  const items: Item[] = [];
  const otherTypes = new Set<string>();
  let leftOut = 0;
  for await (const entry of entries) {
    if (entry instanceof OtherType && !CORE_RECORD.test(entry.type)) otherTypes.add(entry.type);
    if (entry === LEFT_OUT || entry instanceof OtherType) leftOut++;
    else items.push(entry);
  }
  if (leftOut > 0)
    warn?.(`${path}: left out ${leftOut} drafts, private or deleted posts, and items that are not posts.`);
  if (otherTypes.size > 0)
    warn?.(
      `${path}: these types may be plugins' private records: ${[...otherTypes].join(", ")}. Read one with --wordpress-type.`,
    );
  if (items.length + leftOut === 0) warn?.(`${path}: holds no posts.`);
  return items;
}

/** Undefined if the file is in no known format. */
async function readInput(input: InputFile, options: ReadOptions): Promise<Item[] | undefined> {
  const format = INPUT_FORMATS.find(({ matches }) => matches(input, options));
  const items = format && (await gather(format.read(input, options), input.file.path, options));
  if (items && options.marksFiles)
    markFile(
      items.filter((item): item is Row => "content" in item),
      input.inFolder?.label ?? options.label,
    );
  return items;
}

/** A lone object among posts is some program's settings, unless it is an export. */
function isSidecar(input: InputFile, options: ReadOptions): boolean {
  if (!input.name.endsWith(".json") || !LONE_OBJECT.test(input.file.text(1 << 20))) return false;
  return !ghost.matches(input, options) && !jsonArray.matches(input, "content", options);
}

async function readFolder(folder: string, options: ReadOptions): Promise<Item[]> {
  const parts: Item[][] = [];
  const skipped: string[] = [];
  // A folder may hold thousands of files in one encoding.
  const said = new Set<string>();
  const warn = (message: string): void => {
    const news = message.slice(message.lastIndexOf(": "));
    if (!said.has(news)) options.warn?.(message);
    said.add(news);
  };
  for await (const { path, label } of walk(folder)) {
    const input =
      !OTHER_DATA.test(path) &&
      inputFile(await TextFile.read(path, { ...options, warn }), { name: relative(folder, path), label });
    const items = input && !isSidecar(input, options) && (await readInput(input, options));
    if (items) parts.push(items);
    else skipped.push(path);
  }
  if (skipped.length > 0)
    options.warn?.(`${folder}: left out ${skipped.length} files that hold no posts, such as ${skipped[0]}`);
  return parts.flat();
}

async function readPath(path: string, options: ReadOptions): Promise<Item[]> {
  if (path !== "-" && (await stat(path)).isDirectory()) return readFolder(path, options);
  const file = await TextFile.read(path, options);
  const items = await (file.bytes.length === 0 ? gather([], path, options) : readInput(inputFile(file), options));
  if (items) return items;
  throw new InputError(`${path}: not a known format. Give ${FORMAT_NAMES}.`);
}

/** The posts of files and folders, in order, and the erasures among them, already applied. */
export async function readCorpus(paths: string[], options: ReadOptions = {}): Promise<Corpus> {
  const naming = <T>(path: string, work: Promise<T>): Promise<T> =>
    work.catch((error: NodeJS.ErrnoException) => Promise.reject(aboutFile(error.path ?? path, error)));
  const parts: Item[][] = [];
  for (const path of paths) parts.push(await naming(path, readPath(path, options)));
  const { rows, erasures } = applyErasures(parts.flat(), options.warn);
  if (!options.blogLabels) return { rows, erasures };
  const labelled = await naming(options.blogLabels, withBlogLabels(rows, options.blogLabels, options));
  return applyErasures([...labelled, ...erasures]);
}

export async function readRows(paths: string[], options: ReadOptions = {}): Promise<Row[]> {
  return (await readCorpus(paths, options)).rows;
}
