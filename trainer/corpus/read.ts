import { stat } from "node:fs/promises";
import { relative } from "node:path";
import type { Label, Row } from "../../shared/post.ts";
import { aboutFile, InputError } from "../errors.ts";
import { withBlogLabels } from "./blog-labels.ts";
import { plainName } from "./columns.ts";
import { isDocument, readDocument } from "./documents.ts";
import { applyErasures, type Corpus, type Erasure } from "./erasures.ts";
import { walk } from "./folder.ts";
import { entriesOf } from "./formats.ts";
import type { Entry, ReadOptions } from "./options.ts";
import { recordReader, toRow } from "./record.ts";
import { TextFile } from "./text.ts";

type Item = Row | Erasure;

/** Mail stores end names with a hash or a host, so a folder's files are told apart by what they are not. */
const OTHER_DATA = /\.(?:js|css|png|jpe?g|gif|webp|svg|ico|pdf|docx?|xlsx?|zip|bz2|tar|tgz|db|mp[34])$/i;
const LONE_OBJECT = /^\s*\{(?![^\n]*\}\s*\n\s*\{)/;

export async function readEntries(
  entries: Iterable<Entry> | AsyncIterable<Entry>,
  path: string,
  options: ReadOptions,
): Promise<Item[]> {
  const read = recordReader(options);
  const items: Item[] = [];
  let leftOut = 0;
  const unseen = new Map(Object.values(options.column ?? {}).map((name) => [plainName(name), name]));
  for await (const entry of entries) {
    if (unseen.size > 0) for (const name of Object.keys(Object(entry.record))) unseen.delete(plainName(name));
    const item = read(entry);
    if (item) items.push(item);
    else leftOut++;
  }
  if (unseen.size > 0 && items.length > 0)
    throw new InputError(`${path}: no column is named "${[...unseen.values()][0]}". Check --column.`);
  if (leftOut > 0)
    options.warn?.(`${path}: left out ${leftOut} drafts, private or deleted posts, and items that are not posts.`);
  if (items.length + leftOut === 0) options.warn?.(`${path}: holds no posts.`);
  return items;
}

async function documentRows(
  file: TextFile,
  id: string,
  label: Label | undefined,
  options: ReadOptions,
): Promise<Row[]> {
  return (await readDocument(file, id)).map((post) =>
    toRow({ ...post, blog: options.blog, label: label ?? options.label }, file.path),
  );
}

/** Folder names label only the files that are one post each: a corpus kept in spam-filter/ is not all spam. */
async function readFolder(folder: string, options: ReadOptions): Promise<Item[]> {
  const parts: Item[][] = [];
  const skipped: string[] = [];
  for await (const { path, label } of walk(folder)) {
    const file = OTHER_DATA.test(path) ? undefined : await TextFile.read(path, options.encoding);
    const isSidecar = file && /\.json$/i.test(path) && LONE_OBJECT.test(file.text(1 << 20));
    const entries = file && !isSidecar && !isDocument(file) && entriesOf(file, "content", options);
    if (entries) parts.push(await readEntries(entries, path, options));
    else if (file && !/\.(?:json|xml)$/i.test(path))
      parts.push(await documentRows(file, relative(folder, path), label, options));
    else skipped.push(path);
  }
  if (skipped.length > 0)
    options.warn?.(`${folder}: left out ${skipped.length} files that hold no posts, such as ${skipped[0]}`);
  return parts.flat();
}

async function readPath(path: string, options: ReadOptions): Promise<Item[]> {
  if (path !== "-" && (await stat(path)).isDirectory()) return readFolder(path, options);
  const file = await TextFile.read(path, options.encoding);
  const entries = file.bytes.length === 0 ? [] : !isDocument(file) && entriesOf(file, "content", options);
  if (entries) return readEntries(entries, path, options);
  if (isDocument(file) || /\.(?:txt|text)$/i.test(path)) return documentRows(file, path, undefined, options);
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
