// log-odds = constant + Σⱼ αⱼ (wⱼ·xⱼ + bⱼ), over the partitions j: equations 9 and 12 of Arihisa, Sato and Nakagawa.
import { categoryOf } from "./category.ts";
import { countKnownWords } from "./familiarity.ts";
import { Ledger } from "./ledger.ts";
import type { LinearTable, Model } from "./model/load.ts";
import { PARTITION_NAMES } from "./partitions/index.ts";
import type { Reading, SparseVector } from "./partitions/partition.ts";
import type { Post } from "./post.ts";
import { byVariant, type Reason, type Result, type Variant } from "./result.ts";
import { type Document, type HostTest, readViews } from "./text/document.ts";
import { hostOfSite } from "./text/url.ts";
import { sigmoid, verdictOf } from "./verdict.ts";
import { WeighedVector } from "./weighed-vector.ts";

interface PartitionScore {
  reading: Reading;
  vector: SparseVector;
  contribution: Record<Variant, number>;
}

interface ViewScore {
  document: Document;
  partitions: PartitionScore[];
  logOdds: Record<Variant, number>;
}

const weighed: Record<string, WeighedVector> = Object.fromEntries(
  PARTITION_NAMES.map((name) => [name, new WeighedVector()]),
);

function scorePartition(table: LinearTable, document: Document, { space }: Model): PartitionScore {
  const { partition, psvm, plr } = table;
  const reading = partition.read(document, space.settings);
  const vector = partition.vectorize(reading.symbols, space);
  const margins = weighed[partition.name].weigh(table, vector);
  return { reading, vector, contribution: { psvm: psvm.alpha * margins.psvm, plr: plr.alpha * margins.plr } };
}

function scoreView(model: Model, document: Document): ViewScore {
  const partitions = model.tables.map((table) => scorePartition(table, document, model));
  const logOdds = byVariant((variant) =>
    partitions.reduce((sum, { contribution }) => sum + contribution[variant], model.file.variants[variant].constant),
  );
  return { document, partitions, logOdds };
}

/** Needs the partitions' vectors to be still those of `view`. */
function explain(model: Model, view: ViewScore, variant: Variant): Reason[] {
  const ledger = new Ledger(view.document, model.space);
  model.tables.forEach(({ partition, [variant]: linear }, j) => {
    if (linear.alpha > 0)
      partition.explain(view.partitions[j].reading, weighed[partition.name].contributions(linear), ledger);
  });
  return ledger.reasons(view.logOdds[variant] > 0 ? 1 : -1, model.file.topics.words);
}

/** A post scored by both variants. A shadow arm needs no reasons, so they are worked out on request. */
export class Assessment {
  private readonly model: Model;
  private readonly views: ViewScore[];
  private readonly knownWords: number;
  /** The partitions keep one vector each, for the view scored last. */
  private static latest: ViewScore | undefined;

  /** Links to `excused` hosts are left out. */
  constructor(model: Model, post: Post, excused?: HostTest) {
    this.model = model;
    const documents = readViews(post, model.space.settings.tagging, excused);
    this.views = documents.map((document) => scoreView(model, document));
    Assessment.latest = this.views.at(-1);
    this.knownWords = Math.max(
      ...documents.map(({ tokens }) => countKnownWords(tokens.hashes, model.space.vocabulary, model.knownWords)),
    );
  }

  get unfamiliar(): boolean {
    return this.knownWords < this.model.file.vocabulary.minKnownWords;
  }

  /** Every host that the post points at, shown or hidden. */
  hosts(): Set<string> {
    const { links, post } = this.views[0].document;
    const embeds = this.views.flatMap(({ document }) => document.surface.tags.map((tag) => tag.embeds));
    const hosts = [...links.map(({ link }) => link.host), ...embeds, post.authorUrl && hostOfSite(post.authorUrl)];
    return new Set(hosts.filter((host): host is string => Boolean(host)));
  }

  /** The result without its reasons. */
  outcome(variant: Variant): Omit<Result, "reasons"> {
    const { file, tables } = this.model;
    const view = this.highestView(variant);
    const logOdds = view.logOdds[variant];
    const partitions: Record<string, number> = {};
    tables.forEach(({ partition }, j) => {
      // Adding zero turns -0 into 0.
      partitions[partition.name] = view.partitions[j].contribution[variant] + 0;
    });
    return {
      id: view.document.post.id,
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
    const { model } = this;
    let view = this.highestView(variant);
    if (view !== Assessment.latest) view = Assessment.latest = scoreView(model, view.document);
    const reasons = explain(model, view, variant);
    if (this.unfamiliar) {
      reasons.unshift({ code: "unfamiliar", knownWords: this.knownWords, needed: model.file.vocabulary.minKnownWords });
    }
    if (view.document.view !== "visible") {
      reasons.push({ code: "hidden", what: view.document.view === "hidden-links" ? "links" : "words" });
    }
    const partial = model.tables.filter((_, j) => view.partitions[j].reading.partial);
    if (partial.length > 0)
      reasons.push({ code: "partial", partitions: partial.map(({ partition }) => partition.name) });
    const outcome = this.outcome(variant);
    const words = view.partitions[model.tables.findIndex(({ partition }) => partition.name === "words")];
    return {
      ...outcome,
      category: outcome.verdict === "allow" || !words ? undefined : categoryOf(model, words.vector),
      reasons,
    };
  }

  private highestView(variant: Variant): ViewScore {
    return this.views.reduce((best, view) => (view.logOdds[variant] > best.logOdds[variant] ? view : best));
  }
}

export function score(model: Model, post: Post, variant: Variant = "psvm"): Result {
  return new Assessment(model, post).result(variant);
}
