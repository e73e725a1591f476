// log-odds = constant + Σⱼ αⱼ (wⱼ·xⱼ + bⱼ), over the partitions j: equations 9 and 12 of Arihisa, Sato and Nakagawa.

import { sigmoid } from "../base/logistic.ts";
import type { Reading, SparseVector } from "../features/partition.ts";
import type { WordVector } from "../features/partitions/words.ts";
import { words } from "../features/partitions/words.ts";
import type { LinearTable, Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import { byVariant } from "../model/variant.ts";
import type { ParsedPost } from "../text/parsed-post.ts";
import type { PostView } from "../text/post-view.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { Attribution } from "./attribution.ts";
import { categoryOf } from "./category.ts";
import { countKnownWords } from "./familiarity.ts";
import type { Outcome, Reason, Result } from "./result.ts";
import { verdictOf } from "./verdict.ts";
import { WeighedVector } from "./weighed-vector.ts";

interface PartitionScore {
  table: LinearTable;
  reading: Reading;
  vector: SparseVector;
  weighed: WeighedVector;
}

interface ViewScore {
  view: PostView;
  partitions: PartitionScore[];
  words: WordVector | undefined;
  logOdds: Record<Variant, number>;
}

function contributionOf({ table, weighed }: PartitionScore, variant: Variant): number {
  // Adding zero turns -0 into 0.
  return table[variant].alpha * weighed.margins[variant] + 0;
}

function scoreView({ tables, space, file }: Model, view: PostView, workspace: Workspace): ViewScore {
  let wordVector: WordVector | undefined;
  const partitions = tables.map((table) => {
    const reading = table.partition.read(view, space.settings, workspace);
    const vector = table.partition.vectorize(reading.symbols, space, workspace, wordVector);
    if (table.partition === words) wordVector = vector as WordVector;
    return { table, reading, vector, weighed: new WeighedVector(table, vector, workspace) };
  });
  const logOdds = byVariant((variant) =>
    partitions.reduce((sum, partition) => sum + contributionOf(partition, variant), file.variants[variant].constant),
  );
  return { view, partitions, words: wordVector, logOdds };
}

/** A post scored by both variants of one model. A shadow arm needs no reasons, so they are worked out on request. */
export class PostScores {
  private readonly model: Model;
  private readonly workspace: Workspace;
  private readonly generation: number;
  private readonly views: ViewScore[];
  private readonly knownWords: number;

  constructor(model: Model, parsed: ParsedPost, workspace: Workspace) {
    this.model = model;
    this.workspace = workspace;
    this.generation = workspace.generation;
    const views = parsed.views(model.space.settings.tagging);
    this.views = views.map((view) => scoreView(model, view, workspace));
    this.knownWords = Math.max(
      ...views.map(({ tokens }) => countKnownWords(tokens.hashes, model.space.vocabulary, model.knownWords)),
    );
  }

  private get unfamiliar(): boolean {
    return this.knownWords < this.model.file.vocabulary.minKnownWords;
  }

  logOdds(variant: Variant): number {
    return this.highestView(variant).logOdds[variant];
  }

  outcome(variant: Variant): Outcome {
    const { file } = this.model;
    const highest = this.highestView(variant);
    const logOdds = highest.logOdds[variant];
    const partitions: Record<string, number> = {};
    for (const score of highest.partitions) partitions[score.table.partition.name] = contributionOf(score, variant);
    return {
      id: highest.view.post.id,
      verdict: verdictOf(logOdds, file.variants[variant].thresholds, this.unfamiliar),
      probability: sigmoid(logOdds),
      logOdds,
      variant,
      model: file.id,
      partitions,
      bias: file.variants[variant].constant,
    };
  }

  result(variant: Variant): Result {
    this.workspace.checkGeneration(this.generation);
    const highest = this.highestView(variant);
    const outcome = this.outcome(variant);
    return {
      ...outcome,
      category: outcome.verdict === "allow" || !highest.words ? undefined : categoryOf(this.model, highest.words),
      reasons: this.reasons(highest, variant),
    };
  }

  private reasons({ view, partitions, logOdds }: ViewScore, variant: Variant): Reason[] {
    const { model, workspace } = this;
    const attribution = new Attribution(view, model.file.topics.words, workspace);
    for (const { table, reading, vector, weighed } of partitions) {
      if (table[variant].alpha > 0)
        table.partition.explain(reading, vector, weighed.contributions(table[variant]), attribution, workspace);
    }
    const reasons = attribution.reasons(logOdds[variant] > 0 ? 1 : -1);
    if (this.unfamiliar)
      reasons.unshift({ code: "unfamiliar", knownWords: this.knownWords, needed: model.file.vocabulary.minKnownWords });
    if (view.name !== "visible")
      reasons.push({ code: "hidden", what: view.name === "hidden-links" ? "links" : "words" });
    const partial = partitions.filter(({ reading }) => reading.partial);
    if (partial.length > 0)
      reasons.push({ code: "partial", partitions: partial.map(({ table }) => table.partition.name) });
    return reasons;
  }

  private highestView(variant: Variant): ViewScore {
    return this.views.reduce((best, view) => (view.logOdds[variant] > best.logOdds[variant] ? view : best));
  }
}
