// How a passage's margins add up, and where it holds a post. The whole post's α does not serve: a paragraph is shorter
// than what the partitions learnt from, and the worst of many is higher than any one. All of it is fitted on passages
// that are picked and scored by models that did not see their posts.

import type { Model } from "../../shared/model/load.ts";
import type { PassageFit } from "../../shared/model/schema.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant } from "../../shared/model/variant.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Passage } from "../../shared/scoring/passages/passages.ts";
import { fittedSum, lengthOf, passagesOf, passageViews } from "../../shared/scoring/passages/passages.ts";
import type { PassagePlace } from "../../shared/scoring/result.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import type { Random } from "../base/random.ts";
import { shuffle } from "../base/random.ts";
import { fitStacking } from "../linear/stacking-weights.ts";

/** A model, and the rows that it did not learn from. */
export interface HeldOut {
  model: Model;
  rows: Row[];
}

interface Sample {
  place: PassagePlace;
  margins: Record<Variant, number[]>;
  length: number;
}

type Weights = Omit<PassageFit, "constants">;

/** The share of ham that a passage of each kind may hold. For the body, it is of long ham. */
export const HELD_BY_PASSAGE = { body: 0.02, title: 0.002, author: 0.002 } as const;
const MAX_HAM = 1000;
const MAX_SPAM = 400;
/** In characters. Shorter ham is joined up to this, for a host that has no long posts yet. */
const ARTICLE_LENGTH = 1200;
const MAX_JOINED = 30;
const MAX_READ = 30_000;
const LAMBDA = 0.3;
const CENTRE = 0.5;

const sampleOf = ({ place, scores }: Passage): Sample => ({
  place,
  margins: byVariant((variant) => scores.margins(variant)),
  length: lengthOf(scores.view),
});

function asArticle(ham: Row[], at: number): Row {
  const row = ham[at];
  let content = row.content.slice(0, MAX_READ);
  for (let next = 1; content.length < ARTICLE_LENGTH && next < Math.min(MAX_JOINED, ham.length); next++)
    content += `\n\n${ham[(at + next) % ham.length].content.slice(0, ARTICLE_LENGTH)}`;
  return { ...row, content };
}

/** Each post's passages. */
function samplesOf(heldOut: HeldOut[], random: Random): Record<"spam" | "ham", Sample[][]> {
  const samples: Record<"spam" | "ham", Sample[][]> = { spam: [], ham: [] };
  const workspace = new Workspace();
  for (const { model, rows } of heldOut) {
    const of = (label: string): Row[] =>
      shuffle(
        rows.filter((row) => row.label === label),
        random,
      );
    const ham = of("ham");
    // Short ham is in many articles, so it takes more of it to make each count.
    const length = ham.reduce((sum, { content }) => sum + Math.min(ARTICLE_LENGTH, content.length), 0);
    const articles = Math.min(ham.length, MAX_HAM / heldOut.length, (3 * length) / ARTICLE_LENGTH);
    for (let i = 0; i < articles; i++) {
      workspace.reset();
      const parsed = new ParsedPost(asArticle(ham, Math.floor((i * ham.length) / articles)), workspace);
      samples.ham.push(passagesOf(parsed, model, workspace).map(sampleOf));
    }
    for (const row of of("spam").slice(0, MAX_SPAM / heldOut.length)) {
      workspace.reset();
      const parsed = new ParsedPost({ ...row, content: row.content.slice(0, MAX_READ) }, workspace);
      const views = passageViews(parsed.views(model.space.settings.tagging)[0], model, workspace);
      const scored = views.filter(lengthOf).map((view) => new ViewScores(model, view, workspace));
      if (scored.length > 0) samples.spam.push(scored.map((scores) => sampleOf({ place: "body", scores })));
    }
  }
  return samples;
}

/** Tells each spam post's worst passage from all of the ham's. */
function fitWeights(
  spam: Sample[],
  ham: Sample[],
  variant: Variant,
  partitions: number,
): Weights & { constant: number } {
  const samples = [...spam, ...ham];
  // No weight may be negative, so the length is there with either sign.
  const columns = samples.map(({ margins, length }) => [...margins[variant], Math.log(length), -Math.log(length)]);
  const { alphas, constant } = fitStacking(
    {
      margins: Array.from({ length: partitions + 2 }, (_, j) => columns.map((row) => row[j])),
      labels: Int8Array.from(samples, (_, i) => (i < spam.length ? 1 : -1)),
      sampleWeights: Float32Array.from(samples, () => 1),
    },
    { lambda: LAMBDA, centre: CENTRE },
  );
  return { alphas: alphas.slice(0, partitions), perLogLength: alphas[partitions] - alphas[partitions + 1], constant };
}

export function fitPassages(heldOut: HeldOut[], random: Random): Record<Variant, PassageFit> {
  const { spam, ham } = samplesOf(heldOut, random);
  const partitions = heldOut[0].model.tables.length;
  const hamBodies = ham.flat().filter(({ place }) => place === "body");
  return byVariant((variant) => {
    let fit = { alphas: Array<number>(partitions).fill(CENTRE), perLogLength: 0, constant: 0 };
    const sumOf = ({ margins, length }: Sample): number => fittedSum(fit, margins[variant], length);
    for (let round = 0; round < 2; round++) {
      const worst = spam.map((samples) => samples.reduce((a, b) => (sumOf(b) > sumOf(a) ? b : a)));
      fit = fitWeights(worst, hamBodies, variant, partitions);
    }
    /** No lower than `least`, which is all that a place with no ham has. */
    const threshold = (place: keyof typeof HELD_BY_PASSAGE, least: number): number => {
      const highest = ham
        .map((samples) => Math.max(...samples.filter((sample) => sample.place === place).map(sumOf)))
        .sort((a, b) => (b > a ? 1 : -1));
      return Math.max(least, highest[Math.floor(HELD_BY_PASSAGE[place] * highest.length)] ?? least);
    };
    const body = threshold("body", -fit.constant);
    const constants = { body: -body, title: -threshold("title", body), author: -threshold("author", body) };
    return { alphas: fit.alphas, perLogLength: fit.perLogLength, constants };
  });
}
