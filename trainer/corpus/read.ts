import { stat } from "node:fs/promises";
import { relative } from "node:path";
import type { Row } from "../../shared/post/row.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { TextFile } from "../base/text-file.ts";
import { withBlogLabels } from "./blog-labels.ts";
import { applyErasures, type Corpus, type Erasure } from "./erasures.ts";
import { walk } from "./folder.ts";
import type { Entries, InputFile } from "./formats/format.ts";
import { inputFile, LEFT_OUT } from "./formats/format.ts";
import { INPUT_FORMATS } from "./formats/index.ts";
import type { ReadOptions } from "./options.ts";

type Item = Row | Erasure;

const OTHER_DATA = /\.(?:js|css|png|jpe?g|gif|webp|svg|ico|pdf|docx?|xlsx?|zip|bz2|tar|tgz|db|mp[34])$/i;
const LONE_OBJECT = /^\s*\{(?![^\n]*\}\s*\n\s*\{)/;

/** One file's posts and erasures. Says what was left out. */
export async function gather(entries: Entries, path: string, { warn }: ReadOptions): Promise<Item[]> {
  const items: Item[] = [];
  let leftOut = 0;
  for await (const entry of entries) {
    if (entry === LEFT_OUT) leftOut++;
    else items.push(entry);
  }
  if (leftOut > 0)
    warn?.(`${path}: left out ${leftOut} drafts, private or deleted posts, and items that are not posts.`);
  if (items.length + leftOut === 0) warn?.(`${path}: holds no posts.`);
  return items;
}

/** Undefined if the file is in no known format. */
function readInput(input: InputFile, options: ReadOptions): Promise<Item[]> | undefined {
  const format = INPUT_FORMATS.find(({ matches }) => matches(input, options));
  return format && gather(format.read(input, options), input.file.path, options);
}

async function readFolder(folder: string, options: ReadOptions): Promise<Item[]> {
  const parts: Item[][] = [];
  const skipped: string[] = [];
  for await (const { path, label } of walk(folder)) {
    const file = OTHER_DATA.test(path) ? undefined : await TextFile.read(path, options.encoding);
    const isSidecar = file && /\.json$/i.test(path) && LONE_OBJECT.test(file.text(1 << 20));
    const items =
      file && !isSidecar && (await readInput(inputFile(file, { name: relative(folder, path), label }), options));
    if (items) parts.push(items);
    else skipped.push(path);
  }
  if (skipped.length > 0)
    options.warn?.(`${folder}: left out ${skipped.length} files that hold no posts, such as ${skipped[0]}`);
  return parts.flat();
}

async function readPath(path: string, options: ReadOptions): Promise<Item[]> {
  if (path !== "-" && (await stat(path)).isDirectory()) return readFolder(path, options);
  const file = await TextFile.read(path, options.encoding);
  const items = await (file.bytes.length === 0 ? gather([], path, options) : readInput(inputFile(file), options));
  if (items) return items;
  throw new InputError(
    `${path}: not a known format. Give CSV with a header, JSON, JSON Lines, or a WordPress, Disqus or Movable Type export.`,
  );
}

/** The posts of files and folders, in order, and the erasures among them, already applied. */
export async function readCorpus(paths: string[], options: ReadOptions = {}): Promise<Corpus> {
  const naming = <T>(path: string, work: Promise<T>): Promise<T> =>
    work.catch((error: NodeJS.ErrnoException) => Promise.reject(aboutFile(error.path ?? path, error)));
  const parts: Item[][] = [];
  for (const path of paths) parts.push(await naming(path, readPath(path, options)));
  const { rows, erasures } = applyErasures(parts.flat());
  if (!options.blogLabels) return { rows, erasures };
  const labelled = await naming(options.blogLabels, withBlogLabels(rows, options.blogLabels, options));
  return applyErasures([...labelled, ...erasures]);
}

export async function readRows(paths: string[], options: ReadOptions = {}): Promise<Row[]> {
  return (await readCorpus(paths, options)).rows;
}
