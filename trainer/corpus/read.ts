import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Label, Row } from "../../shared/post.ts";
import { aboutFile } from "../errors.ts";
import { readDocument } from "./documents.ts";
import { applyErasures, type Erasure } from "./erasures.ts";
import { walk } from "./folder.ts";
import { readJsonLines } from "./json-lines.ts";
import { toRow } from "./record.ts";
import { streamText } from "./text.ts";

export interface ReadOptions {
  encoding?: string;
  /** Told of each thing that was left out. */
  warn?: (message: string) => void;
}

const JSON_LINES = /\.(?:jsonl|ndjson)$/i;
const DOCUMENT = /\.(?:txt|text|md|html?|eml|mbox)$/i;
/** Mail stores end names with a hash or a host, so a folder's files are told apart by what they are not. */
const OTHER_DATA =
  /\.(?:json|js|css|csv|tsv|xml|png|jpe?g|gif|webp|svg|ico|pdf|docx?|xlsx?|zip|gz|bz2|tar|db|mp[34])$/i;

async function readDocumentRows(path: string, label: Label | undefined, { encoding }: ReadOptions): Promise<Row[]> {
  const posts = await readDocument(await readFile(path), path, encoding);
  return posts.map((post) => toRow({ ...post, label }, path));
}

async function readFolder(folder: string, options: ReadOptions): Promise<(Row | Erasure)[]> {
  const parts: (Row | Erasure)[][] = [];
  const skipped: string[] = [];
  for await (const { path, label } of walk(folder)) {
    if (OTHER_DATA.test(path)) skipped.push(path);
    else parts.push(await (JSON_LINES.test(path) ? readPath(path, options) : readDocumentRows(path, label, options)));
  }
  if (skipped.length > 0)
    options.warn?.(
      `${folder}: left out ${skipped.length} files that are not mail, HTML or text, such as ${skipped[0]}`,
    );
  return parts.flat();
}

async function readPath(path: string, options: ReadOptions): Promise<(Row | Erasure)[]> {
  try {
    if (path !== "-" && (await stat(path)).isDirectory()) return await readFolder(path, options);
    if (DOCUMENT.test(path)) return await readDocumentRows(path, undefined, options);
    const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path));
    return await readJsonLines(streamText(bytes, path, options.encoding), path);
  } catch (error) {
    throw aboutFile((error as NodeJS.ErrnoException).path ?? path, error);
  }
}

/** The posts of files and folders, in order. The path `-` is standard input. */
export async function readRows(paths: string[], options: ReadOptions = {}): Promise<Row[]> {
  const parts: (Row | Erasure)[][] = [];
  for (const path of paths) parts.push(await readPath(path, options));
  return applyErasures(parts.flat()).rows;
}
