// How a passage's margins add up, and where it holds a post. The whole post's α does not serve: a paragraph is shorter
// than what the partitions learnt from, and the worst of many is higher than any one. All of it is fitted on passages
// that are picked and scored by models that did not see their posts.

import { partitionNamed } from "../../shared/features/partitions/index.ts";
import { passageTables } from "../../shared/model/linear-table.ts";
import type { Model } from "../../shared/model/load.ts";
import type { PassageFit } from "../../shared/model/schema.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant } from "../../shared/model/variant.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Passage } from "../../shared/scoring/passages/passages.ts";
import {
  fittedSum,
  lengthOf,
  MIN_LONG_POST,
  passagesOf,
  passageViews,
  scorePassage,
} from "../../shared/scoring/passages/passages.ts";
import type { PassagePlace } from "../../shared/scoring/result.ts";
import { PASSAGE_PLACES } from "../../shared/scoring/result.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../base/arrays.ts";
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

interface Article {
  samples: Sample[];
  /** Otherwise it is held whatever its passages are. */
  isAllowed: Record<Variant, boolean>;
}

/** The share of all ham that a passage of its body may hold, and of long ham at most. */
export const HELD_FOR_BODY = 0.015;
const MAX_HELD_OF_LONG = 0.03;
/** The same for each other place. */
const HELD_FOR_OTHER = 0.002;
const MAX_HAM = 1000;
const MAX_SPAM = 400;
/** In characters. Shorter ham is joined up to this, for a host that has no long posts yet. */
const ARTICLE_LENGTH = 1200;
const MAX_JOINED = 30;
/** How many articles a short post is in. */
const USES = 3;
const MAX_READ = 12_000;
const MIN_HAM_PASSAGES = 20;
/** In log-odds: however clean the ham, a passage that is this much likelier ham than spam holds nothing. */
const MAX_BELOW_EVEN = 2;
/** In log-odds. Real articles have odder passages than invented ones do. */
const STARTER_DOUBT = 3;
const LAMBDA = 0.3;
const CENTRE = 0.5;

const byPlace = (value: (place: PassagePlace) => number): PassageFit["constants"] =>
  Object.fromEntries(PASSAGE_PLACES.map((place) => [place, value(place)])) as PassageFit["constants"];

export function unfittedPassages(partitions: string[]): PassageFit {
  const read = passageTables(partitions.map((name) => ({ partition: partitionNamed(name) })));
  return { alphas: read.map(() => CENTRE), perLogLength: 0, constants: byPlace(() => 0) };
}

const sampleOf = ({ place, scores }: Passage): Sample => ({
  place,
  margins: byVariant((variant) => scores.margins(variant)),
  length: lengthOf(scores.view),
});

function articlesOf(ham: Row[], most: number, model: Model, workspace: Workspace): Article[] {
  const length = ham.reduce((sum, { content }) => sum + Math.min(ARTICLE_LENGTH, content.length), 0);
  const count = Math.ceil(Math.min(ham.length, most, (USES * length) / ARTICLE_LENGTH));
  return range(count).map((i) => {
    const at = Math.floor((i * ham.length) / count);
    let content = ham[at].content.slice(0, MAX_READ);
    for (let next = 1; content.length < ARTICLE_LENGTH && next < Math.min(MAX_JOINED, ham.length); next++)
      content += `\n\n${ham[(at + next) % ham.length].content.slice(0, ARTICLE_LENGTH)}`;
    workspace.reset();
    const parsed = new ParsedPost({ ...ham[at], content }, workspace);
    const { logOdds } = new ViewScores(model, parsed.views(model.space.settings.tagging)[0], workspace);
    return {
      samples: passagesOf(parsed, model, workspace).map(sampleOf),
      isAllowed: byVariant((variant) => logOdds[variant] < model.file.variants[variant].thresholds.allowBelow),
    };
  });
}

function pitchesOf(row: Row, model: Model, workspace: Workspace): Sample[] {
  workspace.reset();
  const parsed = new ParsedPost({ ...row, content: row.content.slice(0, MAX_READ) }, workspace);
  return passageViews(parsed.views(model.space.settings.tagging)[0], model, workspace)
    .filter(lengthOf)
    .map((view) => sampleOf(scorePassage("body", view, model, workspace)));
}

/** The constant makes it the log-odds of a pitch among these samples. */
function fitWeights(
  spam: Sample[],
  ham: Sample[],
  variant: Variant,
): Omit<PassageFit, "constants"> & { constant: number } {
  // No weight may be negative, so the length is there with either sign.
  const rows = [...spam, ...ham].map(({ margins, length }) => [
    Math.log(length),
    -Math.log(length),
    ...margins[variant],
  ]);
  const data = {
    margins: rows[0].map((_, j) => rows.map((row) => row[j])),
    labels: Int8Array.from(rows, (_, i) => (i < spam.length ? 1 : -1)),
    sampleWeights: Float32Array.from(rows, () => 1),
  };
  const { alphas, constant } = fitStacking(data, { lambda: LAMBDA, centre: CENTRE });
  return { alphas: alphas.slice(2), perLogLength: alphas[0] - alphas[1], constant };
}

function fitVariant(spam: Sample[][], articles: Article[], longShare: number, variant: Variant): PassageFit {
  const allowed = articles.filter(({ isAllowed }) => isAllowed[variant]).map(({ samples }) => samples);
  const bodies = allowed.flat().filter(({ place }) => place === "body");
  let fit = { alphas: spam[0][0].margins[variant].map(() => CENTRE), perLogLength: 0, constant: 0 };
  const sumOf = ({ margins, length }: Sample): number => fittedSum(fit, margins[variant], length);
  // Which passage of a spam post is its worst depends on the fit.
  for (let round = 0; round < 2; round++) {
    const worst = spam.map((samples) => samples.reduce((a, b) => (sumOf(b) > sumOf(a) ? b : a)));
    fit = fitWeights(worst, bodies, variant);
  }
  const threshold = (place: PassagePlace, share: number, least: number): number => {
    const highest = allowed.map((samples) =>
      Math.max(least, ...samples.filter((one) => one.place === place).map(sumOf)),
    );
    return highest.sort((a, b) => b - a)[Math.floor(share * articles.length)] ?? least;
  };
  const even = -fit.constant;
  const body = threshold("body", Math.min(MAX_HELD_OF_LONG, HELD_FOR_BODY / longShare), even - MAX_BELOW_EVEN);
  // The body's threshold is for the worst of many passages, so a title or hidden text may have a lower one. Markup is
  // unlike what was fitted on, and a signature would hold all of its writer's posts.
  const lower = Math.min(body, even);
  const least = { title: lower, hidden: lower, markup: even, author: Math.max(body, even) };
  const constants = byPlace((place) => -(place === "body" ? body : threshold(place, HELD_FOR_OTHER, least[place])));
  return { alphas: fit.alphas, perLogLength: fit.perLogLength, constants };
}

/** Undefined if the posts have too little text to fit on. */
export function fitPassages(
  heldOut: HeldOut[],
  random: Random,
  isStarter = false,
): Record<Variant, PassageFit> | undefined {
  const workspace = new Workspace();
  const of = (rows: Row[], label: Label): Row[] =>
    shuffle(
      rows.filter((row) => row.label === label),
      random,
    );
  const articles = heldOut.flatMap(({ model, rows }) =>
    articlesOf(of(rows, "ham"), MAX_HAM / heldOut.length, model, workspace),
  );
  const spam = heldOut
    .flatMap(({ model, rows }) =>
      of(rows, "spam")
        .slice(0, MAX_SPAM / heldOut.length)
        .map((row) => pitchesOf(row, model, workspace)),
    )
    .filter((samples) => samples.length > 0);
  const hamPassages = articles.flatMap(({ samples, isAllowed }) => (isAllowed.psvm && isAllowed.plr ? samples : []));
  if (spam.length === 0 || hamPassages.length < MIN_HAM_PASSAGES) return undefined;
  const ham = heldOut.flatMap(({ rows }) => rows.filter(({ label }) => label === "ham"));
  const longShare = ham.filter(({ content }) => content.length >= MIN_LONG_POST).length / ham.length;
  return byVariant((variant) => {
    const fit = fitVariant(spam, articles, longShare, variant);
    if (isStarter) fit.constants.body -= STARTER_DOUBT;
    return fit;
  });
}
