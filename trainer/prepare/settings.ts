import { PARTITION_NAMES } from "../../shared/features/partitions/index.ts";
import type { FeatureSettings } from "../../shared/features/space.ts";
import type { TopicSettings } from "../lda/chain.ts";

export interface TrainSettings {
  preset: string;
  seed: number;
  features: FeatureSettings;
  partitions: readonly string[];
  lda: TopicSettings;
  folds: number;
  /** Whether paragraphs of ham may be learnt from, where ham is much longer than spam. */
  hamParagraphs: boolean;
  svmLoss: "squared-hinge" | "hinge";
  /** "printed" keeps the paper's prior term, takes α from one validation fold and leaves PLR's sum as it is. */
  combination: "fitted" | "printed";
  /** A bound on the share of ham that the `spam` verdict blocks, in place of the usual aim. */
  falsePositiveRate?: number;
  /** The spam is not the host's own, so the model must block nothing by itself. */
  starter: boolean;
}

const standard: TrainSettings = {
  preset: "default",
  seed: 1,
  features: {
    tagging: true,
    dropAddresses: false,
    pivotSlope: 0.2,
    idf: "log",
    topicFeature: "proportions",
    foldInSweeps: 3,
    contents: "all",
    promotions: true,
    ignoredFields: [],
    signals: [],
    ngramBits: 18,
    excerpt: { head: 600, tail: 300, links: 400 },
  },
  partitions: PARTITION_NAMES,
  lda: { topics: 50, sweeps: 150, alpha: 0.1, beta: 0.01 },
  folds: 5,
  hamParagraphs: true,
  svmLoss: "squared-hinge",
  combination: "fitted",
  starter: false,
};

const paper: TrainSettings = {
  ...standard,
  preset: "paper",
  features: {
    ...standard.features,
    dropAddresses: true,
    topicFeature: "assignments",
    contents: "paper",
    promotions: false,
  },
  partitions: ["words", "topics", "contents"],
  lda: { ...standard.lda, topics: 200, sweeps: 200 },
  // One fold in seven is the paper's 6:1 of training to validation rows.
  folds: 7,
  hamParagraphs: false,
  svmLoss: "hinge",
  combination: "printed",
};

export const PRESETS: Readonly<Record<"default" | "paper", TrainSettings>> = { default: standard, paper };
