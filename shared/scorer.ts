// log-odds = constant + Σⱼ αⱼ (wⱼ·xⱼ + bⱼ), over the partitions j: equations 9 and 12 of Arihisa, Sato and Nakagawa.
import { categoryOf } from "./category.ts";
import { countKnownWords } from "./familiarity.ts";
import { Ledger } from "./ledger.ts";
import type { LinearTable, Model } from "./model/load.ts";
import { MAX_DISTINCT } from "./partitions/counter.ts";
import type { Reading, SparseVector } from "./partitions/partition.ts";
import type { Post } from "./post.ts";
import { byVariant, type Reason, type Result, type Variant } from "./result.ts";
import { type Document, type HostTest, readViews } from "./text/document.ts";
import { hostOfSite } from "./text/url.ts";
import { sigmoid, verdictOf } from "./verdict.ts";

interface PartitionScore {
  reading: Reading;
  vector: SparseVector;
  /** The table's codes for the vector's entries. */
  codes: Int32Array;
  /** What each value is multiplied by: 1 / the vector's length, or 1. */
  factor: number;
  contribution: Record<Variant, number>;
}

interface ViewScore {
  document: Document;
  partitions: PartitionScore[];
  logOdds: Record<Variant, number>;
}

// Reused, like the partitions' vectors: fresh memory costs more than the arithmetic done in it.
const gathered: Int32Array[] = [];
const contributions = new Float32Array(MAX_DISTINCT + 1);

/** A loop of its own, so that many reads from memory are under way at once. */
function gather(table: Int32Array, { size, indices }: SparseVector, place: number): Int32Array {
  gathered[place] ??= new Int32Array(MAX_DISTINCT + 1);
  const codes = gathered[place];
  for (let entry = 0; entry < size; entry++) codes[entry] = table[indices[entry]];
  return codes;
}

/** x·x and both variants' w·x, before x is brought to unit length. */
function products({ scales, psvm, plr }: LinearTable, { size, values }: SparseVector, codes: Int32Array): number[] {
  const psvmWeights = psvm.weights;
  const plrWeights = plr.weights;
  let squares = 0;
  let psvmSum = 0;
  let plrSum = 0;
  for (let entry = 0; entry < size; entry++) {
    const code = codes[entry];
    const value = values[entry] * scales[code & 255];
    squares += value * value;
    psvmSum += value * psvmWeights[(code >> 8) & 255];
    plrSum += value * plrWeights[(code >> 16) & 255];
  }
  return [squares, psvmSum, plrSum];
}

function scorePartition(table: LinearTable, place: number, document: Document, model: Model): PartitionScore {
  const { partition, psvm, plr } = table;
  const reading = partition.read(document, model.space.settings);
  const vector = partition.vectorize(reading.symbols, model.space);
  const codes = gather(table.codes, vector, place);
  const [squares, psvmSum, plrSum] = products(table, vector, codes);
  const factor = partition.unitLength && squares > 0 ? 1 / Math.sqrt(squares) : 1;
  const contribution = {
    psvm: psvm.alpha * (factor * psvmSum + psvm.bias),
    plr: plr.alpha * (factor * plrSum + plr.bias),
  };
  return { reading, vector, codes, factor, contribution };
}

function scoreView(model: Model, document: Document): ViewScore {
  const partitions = model.tables.map((table, j) => scorePartition(table, j, document, model));
  const logOdds = byVariant((variant) =>
    partitions.reduce((sum, { contribution }) => sum + contribution[variant], model.file.variants[variant].constant),
  );
  return { document, partitions, logOdds };
}

function contributionsOf(
  { vector, codes, factor }: PartitionScore,
  table: LinearTable,
  variant: Variant,
): Float32Array {
  const { scales } = table;
  const { alpha, weights, shift } = table[variant];
  const { size, values } = vector;
  const result = contributions;
  const common = alpha * factor;
  for (let entry = 0; entry < size; entry++) {
    const code = codes[entry];
    result[entry] = common * values[entry] * scales[code & 255] * weights[(code >> shift) & 255];
  }
  return result;
}

/** Needs the partitions' vectors to be still those of `view`. */
function explain(model: Model, view: ViewScore, variant: Variant): Reason[] {
  const ledger = new Ledger(view.document, model.space);
  model.tables.forEach((table, j) => {
    const scored = view.partitions[j];
    if (table[variant].alpha > 0)
      table.partition.explain(scored.reading, contributionsOf(scored, table, variant), ledger);
  });
  return ledger.reasons(view.logOdds[variant] > 0 ? 1 : -1, model.file.topics.words);
}

/** A post scored by both variants. Reasons cost as much again, so they are worked out on request. */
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
