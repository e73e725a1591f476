// Everything that comes before the linear models: text, folds, vocabulary and topics.

import { signals } from "../../shared/features/partitions/signals.ts";
import type { FeatureSpace } from "../../shared/features/space.ts";
import { Vocabulary } from "../../shared/features/vocabulary.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import { type PackedTopics, unpackTopics } from "../../shared/model/topic-table.ts";
import { LABELS } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { InputError } from "../base/errors.ts";
import type { Pool } from "../base/pool.ts";
import type { Progress } from "../base/progress.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import { fitTopics } from "../lda/fit.ts";
import { packTopics, topWords } from "../lda/summary.ts";
import type { Extracted } from "./extract-features.ts";
import { extractFeatures } from "./extract-features.ts";
import type { ChosenEvidence } from "./familiarity.ts";
import { chooseEvidence } from "./familiarity.ts";
import { assignFolds, groupRows } from "./folds.ts";
import { needsHamParagraphs } from "./ham-paragraphs.ts";
import { fieldsToLeaveOut, lopsidedLayout, signalShares, withoutLayout } from "./lopsided-fields.ts";
import { ListReader } from "./packed-lists.ts";
import type { TrainSettings } from "./settings.ts";
import { STARTER_SOURCE } from "./starter.ts";
import { topicCorpus } from "./topic-corpus.ts";
import { chooseWords } from "./vocabulary.ts";
import { capWriters } from "./writer-cap.ts";

export const MIN_PER_CLASS = 10;
/** Of those, this many must be neither near-duplicates nor by one writer. */
const MIN_GROUPS_PER_CLASS = 3;
const MAX_UNLABELLED = 50_000;
const WORDS_PER_TOPIC = 10;

/** With how much it counts, if that is not 1. */
export type TrainingRow = Row & { weight?: number };

/** By example. The labelled ones come first, and only they have entries in the three arrays. */
export interface Targets {
  labels: Int8Array;
  sampleWeights: Float32Array;
  folds: Int8Array;
  examples: number;
}

/** A class does not survive the trip to another thread, so the vocabulary goes as its words. */
export type PortableSpace = Omit<FeatureSpace, "vocabulary"> & { words: readonly string[] };

export function featureSpaceOf({ words, ...space }: PortableSpace): FeatureSpace {
  return { ...space, vocabulary: new Vocabulary(words) };
}

export interface Prepared {
  labelled: Row[];
  unlabelled: number;
  capped: number;
  extracted: Extracted;
  targets: Targets;
  /** Each labelled row's. */
  folds: Int8Array;
  lopsidedFields: CurrentModelFile["lopsidedFields"];
  space: PortableSpace;
  topics: PackedTopics & { words: string[][] };
  evidence: ChosenEvidence;
}

function checkClasses(labelled: Row[]): void {
  const counts = LABELS.map((label) => labelled.filter((row) => row.label === label).length);
  const wanted = LABELS.flatMap((label, i) =>
    counts[i] < MIN_PER_CLASS ? `${MIN_PER_CLASS - counts[i]} more ${label}` : [],
  );
  if (wanted.length === 0) return;
  throw new InputError(
    `training needs at least ${MIN_PER_CLASS} spam and ${MIN_PER_CLASS} ham posts, and found ${counts[0]} spam and ${counts[1]} ham. ` +
      `Add ${wanted.join(" and ")}, each with a "label"; --column label=NAME and --label read other files. Or add --starter, to learn from the starter's posts too.`,
  );
}

function checkGroups(labelled: Row[], groups: number[][]): void {
  for (const label of LABELS) {
    const count = groups.filter((group) => group.some((row) => labelled[row].label === label)).length;
    if (count >= MIN_GROUPS_PER_CLASS) continue;
    throw new InputError(
      `the ${label} posts are near-duplicates or share a writer, and make only ${count} independent ${count === 1 ? "group" : "groups"}; ` +
        `cross-validation needs ${MIN_GROUPS_PER_CLASS}. Add different ${label} from other writers.`,
    );
  }
}

export async function prepare(
  given: TrainingRow[],
  settings: TrainSettings,
  pool: Pool,
  progress: Progress,
): Promise<Prepared> {
  const random = seededRandom(settings.seed);
  const rows = capWriters(given, random);
  const labelled = rows.filter((row) => row.label);
  checkClasses(labelled);
  const unlabelled = shuffle(
    rows.filter((row) => !row.label),
    random,
  ).slice(0, MAX_UNLABELLED);
  // The starter's posts lack most fields in both classes, which says nothing of a host's exports.
  const own = settings.starter ? labelled : labelled.filter(({ source }) => source !== STARTER_SOURCE);
  const leftOutFields = fieldsToLeaveOut(own);
  const shares = settings.partitions.includes(signals.name) ? signalShares(own) : [];
  const features = {
    ...settings.features,
    ignoredFields: leftOutFields.map(({ field }) => field),
    signals: shares.flatMap(({ name, isLopsided }) => (isLopsided ? [] : name)),
  };
  const partitions = settings.partitions.filter((name) => name !== signals.name || features.signals.length > 0);
  const layout = lopsidedLayout(own);
  const all = [...labelled, ...unlabelled].map((row) => (layout ? withoutLayout(row) : row));
  const hamParagraphs = settings.hamParagraphs && needsHamParagraphs(labelled);
  const read = await extractFeatures(all, features, partitions, pool, progress, hamParagraphs);

  const groups = groupRows(labelled, read.signatures.slice(0, labelled.length));
  checkGroups(labelled, groups);
  const folds = assignFolds(labelled, groups, settings.folds, random);
  const examples = read.examples.filter(({ row }) => row < labelled.length);
  const targets = {
    labels: Int8Array.from(examples, ({ row }) => (labelled[row].label === "spam" ? 1 : -1)),
    sampleWeights: Float32Array.from(examples, ({ row, weight }) => weight * (labelled[row].weight ?? 1)),
    folds: Int8Array.from(examples, ({ row }) => folds[row]),
    examples: read.examples.length,
  };

  const uses = chooseWords(read.words.values());
  const words = uses.map(({ word }) => word);
  const { corpus, indices } = topicCorpus(read, uses, settings.seed);
  const counts = await fitTopics(corpus, settings.lda, settings.seed, pool, progress);
  const topics = {
    ...packTopics(counts, indices, words.length),
    words: topWords(counts, WORDS_PER_TOPIC).map((top) => top.map((word) => words[indices[word]])),
  };

  const reader = new ListReader(read.tokens);
  const tokens = labelled.reduce((sum, _, row) => sum + reader.read(read.firstExamples[row]).length, 0);
  const averageLength = Math.max(1, tokens / labelled.length);
  return {
    labelled,
    unlabelled: unlabelled.length,
    capped: given.length - rows.length,
    extracted: read,
    targets,
    folds,
    lopsidedFields: [
      ...leftOutFields.filter(({ isLopsided }) => isLopsided).map(({ field, spam, ham }) => ({ field, spam, ham })),
      ...shares.flatMap(({ name, spam, ham, isLopsided }) =>
        isLopsided ? { field: "signals" as const, name, spam, ham } : [],
      ),
      ...(layout ? [{ field: "layout" as const, ...layout }] : []),
    ],
    space: { settings: features, words, averageLength, topics: unpackTopics(topics) },
    topics,
    evidence: chooseEvidence(read.evidence, uses, labelled.length),
  };
}
