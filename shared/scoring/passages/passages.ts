// A long post is as bad as its worst passage, so that neither a copied article nor hidden filler covers for a pitch.

import { sigmoid } from "../../base/logistic.ts";
import { TITLE } from "../../base/text-flags.ts";
import { shortfallOfViews } from "../../features/familiarity.ts";
import { passageTables } from "../../model/linear-table.ts";
import type { Model } from "../../model/load.ts";
import type { PassageFit } from "../../model/schema.ts";
import type { Variant } from "../../model/variant.ts";
import { sliceOf, typedText } from "../../text/layout.ts";
import type { ParsedPost, Section } from "../../text/parsed-post.ts";
import type { PostView } from "../../text/post-view.ts";
import { readView, UNSIGNED } from "../../text/post-view.ts";
import type { Workspace } from "../../wasm/workspace.ts";
import type { Learnt } from "../learnt.ts";
import { liveTerm } from "../learnt.ts";
import type { PassagePlace, Reason } from "../result.ts";
import { writerTerm } from "../standing/term.ts";
import { ViewScores } from "../view-scores.ts";
import { MAX_PASSAGE, pickPassages } from "./pick.ts";
import { sentencesOf } from "./sentences.ts";

export interface Passage {
  place: PassagePlace;
  scores: ViewScores;
}

export interface JudgedPassage extends Passage {
  /** Above zero, it holds its post. */
  logOdds: number;
}

/** In characters. A shorter post is its own passage. */
export const MIN_LONG_POST = 300;
/** A passage that is more of the post than this says nothing new. */
const MAX_SHARE = 0.8;
const MAX_SHOWN = 1000;
/** A name or a title of one word is too little to go by. */
const MIN_TOKENS = 2;

const SECTIONS: Section[] = ["title", "author", "hidden", "markup"];

export const lengthOf = ({ surface }: PostView): number => surface.codes.length;

export const holds = (passage: JudgedPassage | undefined): passage is JudgedPassage =>
  passage !== undefined && passage.logOdds > 0;

/** The stretches of a long view that lean most to spam. */
function pickedViews(view: PostView, model: Model, workspace: Workspace): PostView[] {
  if (lengthOf(view) < MIN_LONG_POST) return [];
  return pickPassages(sentencesOf(view, model, workspace.kernel))
    .filter(({ start, end }) => end - start <= MAX_SHARE * lengthOf(view))
    .map(({ start, end }) =>
      readView(UNSIGNED, sliceOf(view.surface, start, end), model.space.settings.tagging, workspace),
    );
}

/** Those, and the view itself if it is short or has none. */
export function passageViews(view: PostView, model: Model, workspace: Workspace): PostView[] {
  const picked = pickedViews(view, model, workspace);
  if (picked.length > 0 && lengthOf(view) > MAX_PASSAGE) return picked;
  const itself =
    view.post === UNSIGNED.post ? view : readView(UNSIGNED, view.surface, model.space.settings.tagging, workspace);
  return [itself, ...picked];
}

export function scorePassage(place: PassagePlace, view: PostView, model: Model, workspace: Workspace): Passage {
  return { place, scores: new ViewScores(model, view, workspace, model.passages && passageTables(model.tables)) };
}

/** Those of a post that its own score may hide. A model with no fit for passages has only those in markup. */
export function passagesOf(parsed: ParsedPost, model: Model, workspace: Workspace): Passage[] {
  const { tagging } = model.space.settings;
  const [whole] = parsed.views(tagging);
  const scored = (place: PassagePlace, views: PostView[]): Passage[] =>
    views.map((view) => scorePassage(place, view, model, workspace));
  const isPart = (view: PostView): boolean => lengthOf(view) <= MAX_SHARE * lengthOf(whole);
  const inSections: Passage[] = [];
  for (const section of model.passages ? SECTIONS : (["markup"] as const)) {
    const view = parsed.section(section, tagging);
    const isWorthReading = view && view.tokens.count >= MIN_TOKENS && (section !== "title" || isPart(view));
    if (isWorthReading) inSections.push(...scored(section, passageViews(view, model, workspace)));
  }
  if (!model.passages) return inSections;
  const isInBody = (view: PostView): boolean => !(view.surface.flags[lengthOf(view) - 1] & TITLE);
  return [...scored("body", pickedViews(whole, model, workspace).filter(isInBody)), ...inSections];
}

/** Without its kind's constant. */
export function fittedSum(
  { alphas, perLogLength }: Omit<PassageFit, "constants">,
  margins: number[],
  length: number,
): number {
  return margins.reduce((sum, margin, j) => sum + alphas[j] * margin, perLogLength * Math.log(length));
}

function logOddsOf({ place, scores }: Passage, model: Model, variant: Variant): number {
  const fit = model.passages?.[variant];
  if (!fit) return scores.logOdds[variant] - model.file.variants[variant].thresholds.spamAbove;
  return fit.constants[place] + fittedSum(fit, scores.margins(variant), lengthOf(scores.view));
}

/** The model has no grounds to hold a post for a passage that it cannot read. */
export function worstPassage(
  passages: Passage[],
  model: Model,
  variant: Variant,
  learnt: Learnt,
): JudgedPassage | undefined {
  const judged = passages
    .map((passage) => {
      const { place, scores } = passage;
      const own = logOddsOf(passage, model, variant);
      const isSpared = own > 0 && shortfallOfViews([scores.view], model.evidence, scores.workspace.kernel);
      const logOdds = (isSpared ? -1 : own) + liveTerm(scores, learnt);
      return { place, scores, logOdds: logOdds + writerTerm(learnt.standing, logOdds) };
    })
    .sort((a, b) => b.logOdds - a.logOdds);
  // The body's passages may begin with the title.
  return judged.find(({ place, logOdds }) => place === "title" && logOdds > 0) ?? judged[0];
}

export function passageReason({ place, scores: { view }, logOdds }: JudgedPassage): Reason {
  const text = typedText(view.surface, 0, Math.min(lengthOf(view), MAX_SHOWN)).trim();
  return { code: "passage", place, text, probability: sigmoid(logOdds) };
}
