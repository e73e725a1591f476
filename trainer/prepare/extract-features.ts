// The one pass over the posts' text. Everything later works from its compact output.

import type { Partition } from "../../shared/features/partition.ts";
import { partitionNamed } from "../../shared/features/partitions/index.ts";
import { readWords } from "../../shared/features/partitions/words.ts";
import type { FeatureSettings } from "../../shared/features/space.ts";
import type { Row } from "../../shared/post/row.ts";
import { signatureOf } from "../../shared/text/near-duplicates.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import type { PostView } from "../../shared/text/post-view.ts";
import { readView } from "../../shared/text/post-view.ts";
import { spell } from "../../shared/text/tokenize.ts";
import { SIGNATURE_LENGTH } from "../../shared/wasm/limits.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../base/arrays.ts";
import type { Pool, Task } from "../base/pool.ts";
import type { Advance, Progress } from "../base/progress.ts";
import type { EvidenceCounts } from "./familiarity.ts";
import { EvidenceTally } from "./familiarity.ts";
import { paragraphOf } from "./ham-paragraphs.ts";
import { type PackedLists, packLists } from "./packed-lists.ts";
import { isOwnHam } from "./starter.ts";

/** In how many posts a word occurs. */
export interface WordUse {
  word: string;
  posts: number;
  labelled: number;
  ownHam: number;
}

/** One view of one row. */
export interface Example {
  row: number;
  /** Its part of the row's weight in training. A view at 0 is only scored. */
  weight: number;
  /** A paragraph of the row, which is learnt from and is no part of the row's score. */
  isParagraph?: boolean;
}

export interface Extracted {
  examples: Example[];
  /** Each row's first example. */
  firstExamples: number[];
  /** One list for each example. */
  tokens: PackedLists[];
  symbols: Record<string, PackedLists[]>;
  signatures: Int32Array[];
  words: Map<number, WordUse>;
  evidence: EvidenceCounts[];
}

interface Chunk {
  rows: Row[];
  firstRow: number;
  features: FeatureSettings;
  partitions: readonly string[];
  hamParagraphs: boolean;
}

interface ExtractedChunk {
  examples: Example[];
  tokens: PackedLists;
  symbols: PackedLists[];
  signatures: Int32Array;
  /** Flat, since objects are slow to pass between threads: hash, posts, labelled and ownHam for each word. */
  wordCounts: Int32Array;
  spellings: string;
  evidence: EvidenceCounts;
}

const CHUNK_ROWS = 500;
const CHUNK_CHARACTERS = 1_000_000;

class WordTally {
  readonly counts: number[] = [];
  readonly spellings: string[] = [];
  private readonly indices = new Map<number, number>();
  private readonly lastRows: number[] = [];

  add({ tokens, text }: PostView, row: number, post: Row): void {
    for (let i = 0; i < tokens.count; i++) {
      let index = this.indices.get(tokens.hashes[i]);
      if (index === undefined) {
        index = this.spellings.push(spell(text, tokens, i)) - 1;
        this.indices.set(tokens.hashes[i], index);
        this.counts.push(tokens.hashes[i], 0, 0, 0);
      }
      if (this.lastRows[index] === row) continue;
      this.lastRows[index] = row;
      this.counts[4 * index + 1]++;
      if (post.label) this.counts[4 * index + 2]++;
      if (isOwnHam(post)) this.counts[4 * index + 3]++;
    }
  }
}

export const extractTask: Task<Chunk, ExtractedChunk> = { name: "extract", run: extractChunk };

function extractChunk(
  { rows, firstRow, features, partitions, hamParagraphs }: Chunk,
  advance: Advance,
): ExtractedChunk {
  // Partitions that read the same thing share one copy of it.
  const readers = [...new Set<Partition["read"]>([readWords, ...partitions.map((name) => partitionNamed(name).read)])];
  const lists = readers.map((): Int32Array[] => []);
  const examples: Example[] = [];
  const signatures = new Int32Array(rows.length * SIGNATURE_LENGTH);
  const tally = new WordTally();
  const evidence = new EvidenceTally();
  // Never reset: the lists are its arrays, until they are packed.
  const workspace = new Workspace();
  rows.forEach((row, i) => {
    const views = new ParsedPost(row, workspace).views(features.tagging).slice(0, row.label ? undefined : 1);
    // Spam without its hidden links may be an innocent text, so that view is not learnt from.
    const learnt = views.filter((view, index) => index === 0 || view.name === "hidden-words");
    const add = (view: PostView, example: Omit<Example, "row">): void => {
      examples.push({ row: firstRow + i, ...example });
      for (const [r, read] of readers.entries()) lists[r].push(read(view, features, workspace).symbols);
    };
    for (const view of views) add(view, { weight: learnt.includes(view) ? 1 / learnt.length : 0 });
    const paragraph = hamParagraphs && row.label === "ham" && paragraphOf(views[0].surface, firstRow + i);
    if (paragraph) add(readView(views[0], paragraph, features.tagging, workspace), { weight: 1, isParagraph: true });
    tally.add(views[0], i, row);
    if (!row.label) return;
    evidence.add(views[0], i, row.label, isOwnHam(row));
    signatures.set(signatureOf(readWords(views[0], features).symbols, workspace.kernel), i * SIGNATURE_LENGTH);
  });
  advance(rows.length);
  const packed = lists.map(packLists);
  return {
    examples,
    tokens: packed[0],
    symbols: partitions.map((name) => packed[readers.indexOf(partitionNamed(name).read)]),
    signatures,
    wordCounts: Int32Array.from(tally.counts),
    spellings: tally.spellings.join(" "),
    evidence: evidence.counts(),
  };
}

export async function extractFeatures(
  rows: Row[],
  features: FeatureSettings,
  partitions: readonly string[],
  pool: Pool,
  progress: Progress,
  hamParagraphs = false,
): Promise<Extracted> {
  const chunks: Chunk[] = [];
  let characters = 0;
  rows.forEach((row, i) => {
    if (i === 0 || characters > CHUNK_CHARACTERS || chunks[chunks.length - 1].rows.length === CHUNK_ROWS) {
      chunks.push({ rows: [], firstRow: i, features, partitions, hamParagraphs });
      characters = 0;
    }
    chunks[chunks.length - 1].rows.push(row);
    characters += row.content.length;
  });
  const parts = await pool.map(extractTask, chunks, progress("Reading text", rows.length));

  const words = new Map<number, WordUse>();
  for (const { wordCounts, spellings } of parts) {
    for (const [i, word] of (spellings ? spellings.split(" ") : []).entries()) {
      const use = words.get(wordCounts[4 * i]) ?? { word, posts: 0, labelled: 0, ownHam: 0 };
      if (use.posts === 0) words.set(wordCounts[4 * i], use);
      use.posts += wordCounts[4 * i + 1];
      use.labelled += wordCounts[4 * i + 2];
      use.ownHam += wordCounts[4 * i + 3];
    }
  }
  const examples = parts.flatMap((part) => part.examples);
  return {
    examples,
    firstExamples: range(examples.length).filter((i) => i === 0 || examples[i].row !== examples[i - 1].row),
    tokens: parts.map((part) => part.tokens),
    symbols: Object.fromEntries(partitions.map((name, p) => [name, parts.map((part) => part.symbols[p])])),
    signatures: parts.flatMap(({ signatures }) =>
      range(signatures.length / SIGNATURE_LENGTH).map((i) =>
        signatures.subarray(i * SIGNATURE_LENGTH, (i + 1) * SIGNATURE_LENGTH),
      ),
    ),
    words,
    evidence: parts.map((part) => part.evidence),
  };
}
