// log-odds = constant + Σⱼ αⱼ (wⱼ·xⱼ + bⱼ), over the partitions j: equations 9 and 12 of Arihisa, Sato and Nakagawa.

import type { CountedVector } from "../features/counter.ts";
import type { Partition, Reading } from "../features/partition.ts";
import { words } from "../features/partitions/words.ts";
import { LiveVector, livePartitions } from "../live/live-vector.ts";
import { pitchOf } from "../live/pitch.ts";
import type { WeighedSignal } from "../live/signal-table.ts";
import type { LinearTable } from "../model/linear-table.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import { byVariant } from "../model/variant.ts";
import type { PostView } from "../text/post-view.ts";
import type { KernelVector } from "../wasm/kernel-vector.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { Attribution } from "./attribution.ts";
import { categoryOf } from "./category.ts";
import type { Reason } from "./result.ts";
import { WeighedVector } from "./weighed-vector.ts";

interface PartitionScore {
  table: LinearTable;
  reading: Reading;
  vector: KernelVector;
  weighed: WeighedVector;
}

interface LiveCredits {
  weights?: Float32Array;
  signals: WeighedSignal[];
}

/** One view of a post under both variants of one model. */
export class ViewScores {
  readonly view: PostView;
  readonly logOdds: Record<Variant, number>;
  private readonly model: Model;
  readonly workspace: Workspace;
  private readonly partitions: PartitionScore[];
  private words: CountedVector | undefined;
  private z: LiveVector | undefined;

  /** With only some of the model's `tables`, only the margins and the live vector mean anything. */
  constructor(model: Model, view: PostView, workspace: Workspace, tables: LinearTable[] = model.tables) {
    this.model = model;
    this.view = view;
    this.workspace = workspace;
    this.partitions = tables.map((table) => {
      const { reading, vector } = this.vectorize(table.partition);
      if (table.partition === words) this.words = vector as CountedVector;
      return { table, reading, vector, weighed: new WeighedVector(table, vector, workspace) };
    });
    this.logOdds = byVariant((variant) =>
      this.partitions.reduce((sum, one) => sum + contributionOf(one, variant), model.file.variants[variant].constant),
    );
  }

  get liveVector(): LiveVector {
    this.z ??= new LiveVector(
      livePartitions(this.model).map((partition) => {
        const scored = this.partitions.find(({ table }) => table.partition === partition);
        return { partition, vector: (scored ?? this.vectorize(partition)).vector, codesAt: scored?.weighed.codesAt };
      }),
      pitchOf(this.view),
      this.workspace,
    );
    return this.z;
  }

  /** Each partition's w·x + b. */
  margins(variant: Variant): number[] {
    return this.partitions.map(({ weighed }) => weighed.margins[variant]);
  }

  contributions(variant: Variant): Record<string, number> {
    const byName: Record<string, number> = {};
    for (const one of this.partitions) byName[one.table.partition.name] = contributionOf(one, variant);
    return byName;
  }

  category(): string | undefined {
    if (this.model.categories.length === 0) return undefined;
    return categoryOf(this.model, this.words ?? this.vectorize(words).vector);
  }

  /** `side` is 1 when the post leans to spam, else -1. Words, links and signals take credit for the live layer's weights too. */
  reasons(variant: Variant, side: number, { weights: liveWeights, signals }: LiveCredits, isWhole: boolean): Reason[] {
    const { view, partitions, workspace } = this;
    const attribution = new Attribution(view, this.model.file.topics.words, workspace);
    for (const { table, reading, vector, weighed } of partitions) {
      const isLive = liveWeights && this.liveVector.has(table.partition);
      if (table[variant].alpha === 0 && !isLive) continue;
      const contributions = weighed.contributions(variant);
      if (isLive) this.liveVector.addTerms(liveWeights, table.partition, contributions);
      table.partition.explain(reading, vector, contributions, attribution, workspace);
    }
    for (const signal of signals) {
      const known = attribution.signals.find(({ name }) => name === signal.name);
      if (known) known.weight += signal.weight;
      else attribution.signals.push({ ...signal });
    }
    const reasons = attribution.reasons(side);
    if (view.name !== "visible")
      reasons.push({ code: "hidden", what: view.name === "hidden-links" ? "links" : "words" });
    const partial = partitions.filter(({ reading }) => reading.partial || !isWhole);
    if (partial.length > 0)
      reasons.push({ code: "partial", partitions: partial.map(({ table }) => table.partition.name) });
    return reasons;
  }

  private vectorize(partition: Partition): { reading: Reading; vector: KernelVector } {
    const { space } = this.model;
    const reading = partition.read(this.view, space.settings, this.workspace);
    return { reading, vector: partition.vectorize(reading.symbols, space, this.workspace, this.words) };
  }
}

function contributionOf({ table, weighed }: PartitionScore, variant: Variant): number {
  // Adding zero turns -0 into 0.
  return table[variant].alpha * weighed.margins[variant] + 0;
}
